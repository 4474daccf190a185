// What is done with a result once it is there. It loads after the first one.
import './details/details.css';

export { ColumnSummary } from './details/ColumnSummary.tsx';
export { Inspector } from './details/Inspector.tsx';
export { copyItems, downloadItems } from './exportItems.ts';
export { Offers } from './Offers.tsx';
export { Problems } from './Problems.tsx';
