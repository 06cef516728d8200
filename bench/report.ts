/** One line of the benchmark's table. */
export interface Figure {
  work: string
  measured: string
  /** Absent for a baseline. */
  target?: { text: string; met: boolean }
}

export type Report = (figure: Figure) => void

export function count(value: number): string {
  return Math.round(value).toLocaleString('en')
}

export function ms(value: number): string {
  return `${value < 10 ? value.toFixed(1) : count(value)} ms`
}

export function within(limitMs: number, ...valuesMs: number[]): NonNullable<Figure['target']> {
  return { text: `${count(limitMs)} ms`, met: valuesMs.every((value) => value <= limitMs) }
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function tableRow({ work, measured, target }: Figure): string {
  return `| ${work} | ${measured} | ${target ? `${target.text}: ${target.met ? 'met' : 'MISSED'}` : ''} |`
}
