// Handles on a finished run. Its tables stay in the worker; every method fails with an AbortError once they are gone.
import type { Job } from './runner.ts';
import type { Thread } from './thread.ts';
import type { ColumnReport, ExportFormat, Filter, Row, Run, Session, TableInfo } from './types.ts';
import type { BytesVerb, Reply, RunRequest, SessionVerb, TableHead } from './worker.ts';

export class Result {
  readonly job: Job;
  readonly run: Run;
  /** The last table that the script made. */
  readonly table?: TableView;
  #thread: Thread;
  #request: RunRequest;
  #isOutputCut?: boolean;

  constructor(thread: Thread, job: Job, request: RunRequest, { run, head }: NonNullable<Reply['finished']>) {
    this.#thread = thread;
    this.#request = request;
    this.job = job;
    this.run = run;
    if (head && run.shown !== undefined) this.table = new TableView(this, run.shown, head);
  }

  /** False once its worker was stopped. */
  get readable(): boolean {
    return !this.#thread.ended;
  }

  /** Whether `run.output` is only the start of the output. */
  get isOutputCut(): boolean {
    this.#isOutputCut ??= new Blob([this.run.output]).size < this.run.outputBytes;
    return this.#isOutputCut;
  }

  async tableAfter(step: number): Promise<TableView> {
    return new TableView(this, step, await this.#thread.call((verbs) => verbs.tableHead(this.#request, step)));
  }

  query<Verb extends SessionVerb>(verb: Verb, ...args: Parameters<Session[Verb]>) {
    return this.#thread.call((verbs) => verbs.query(this.#request, verb, args)) as Promise<ReturnType<Session[Verb]>>;
  }

  export(...args: Parameters<Session['export']>) {
    return this.#thread.call((verbs) => verbs.export(this.#request, ...args));
  }

  blob<Verb extends BytesVerb>(verb: Verb, ...args: Parameters<Session[Verb]>): Promise<Blob> {
    return this.#thread.call((verbs) => verbs.blob(this.#request, verb, args));
  }
}

/** The table after one step. */
export class TableView {
  readonly result: Result;
  readonly step: number;
  readonly info: TableInfo;
  readonly firstRows: Row[];
  #reports = new Map<number, Promise<ColumnReport>>();

  constructor(result: Result, step: number, head: TableHead) {
    this.result = result;
    this.step = step;
    this.info = head.info;
    this.firstRows = head.firstRows;
  }

  rowCount(filter?: Filter): number {
    return filter ? (this.info.columns[filter.column].counts?.[filter.state] ?? 0) : this.info.rows;
  }

  rows(filter: Filter | undefined, start: number, count: number): Promise<Row[]> {
    return this.result.query('rows', this.step, filter, start, count);
  }

  cell(row: number, column: number) {
    return this.result.query('cell', this.step, row, column);
  }

  report(column: number): Promise<ColumnReport> {
    const report = this.#reports.get(column) ?? this.result.query('report', this.step, column);
    this.#reports.set(column, report);
    return report;
  }

  /** `header` counts only if the script does not say. */
  export(format: ExportFormat, isFile: boolean, header: boolean) {
    return this.result.export(this.step, format, isFile, header);
  }

  get flaggedCells(): number {
    return this.info.columns.reduce((sum, { counts }) => sum + (counts ? counts.ambiguous + counts.invalid : 0), 0);
  }
}
