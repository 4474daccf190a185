import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon.tsx';

interface ButtonProps {
  onClick: () => unknown;
  /** Classes beside `button`: `quiet`, `primary`. */
  look?: string;
  icon?: IconName;
  /** A tooltip, and the name of a button that has only an icon. */
  title?: string;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, look = '', icon, title, disabled, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={title}
      aria-label={children ? undefined : title}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}
