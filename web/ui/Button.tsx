import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon.tsx';

interface ButtonProps {
  onClick?: () => unknown;
  /** `onClick`, for those who need its event. */
  onPress?: (event: MouseEvent) => unknown;
  /** Classes beside `button`: `quiet`, `primary`. */
  look?: string;
  icon?: IconName;
  /** A tooltip, and the name of a button that has only an icon. */
  title?: string;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, onPress, look = '', icon, title, disabled, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={title}
      aria-label={children ? undefined : title}
      disabled={disabled}
      onClick={onPress ?? (() => onClick?.())}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}
