// The column that the menu is open on.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { TableView } from '../../engine/result.ts';
import type { ColumnMenu } from '../../engine/types.ts';
import type { MenuRequest } from '../result/menu.ts';

export interface Target {
  view: TableView;
  column: number;
  menu: ColumnMenu;
  range: MenuRequest['range'];
  close(): void;
}

export const TargetContext = createContext<Target | undefined>(undefined);

export const useTarget = () => useContext(TargetContext) as Target;
