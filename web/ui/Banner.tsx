import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon.tsx';

interface BannerProps {
  tone: 'info' | 'warning' | 'error';
  icon?: IconName;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

const ICONS = { info: 'info', warning: 'warning', error: 'invalid' } as const;

/** A line of text, and what can be done about it. */
export function Banner({ tone, icon = ICONS[tone], actions, children }: BannerProps) {
  return (
    <div class="banner" data-tone={tone}>
      <Icon name={icon} />
      <div class="banner-text">{children}</div>
      {actions && <div class="banner-actions">{actions}</div>}
    </div>
  );
}
