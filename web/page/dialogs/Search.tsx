export function SearchBox({ label, onSearch }: { label: string; onSearch: (query: string) => void }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      autofocus
      onInput={(event) => onSearch(event.currentTarget.value)}
    />
  );
}

/** The items that have every word of the query, those that have them in their name first. */
export function search<T>(items: T[], query: string, texts: (item: T) => [name: string, ...rest: string[]]): T[] {
  const words = query.toLowerCase().split(/\s+/);
  const hasWords = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const inName = (item: T) => Number(hasWords(texts(item)[0]));
  return items.filter((item) => hasWords(texts(item).join(' '))).sort((a, b) => inName(b) - inName(a));
}
