/** Apart from the rest, which a visit without a link never loads. */
export const isLink = (fragment: string): boolean => /^#v\d*(\.|$)/.test(fragment);
