import { PresstimeError } from '@/lib/api/client/index'
import { formatWithZone } from '@/lib/platform/time/format'

export const EXIT = { done: 0, failed: 1, usage: 2, incomplete: 3 } as const

const OPTION_HINTS = { dateOrder: 'Add --date-order dmy or mdy.', columns: 'Add --column role=header.' }

/** What a command found or did, both for a program and for a person. */
export interface Outcome {
  json: unknown
  /** The lines to print. An array is one line of columns. */
  lines: (string | string[])[]
  /** False if anything was skipped, failed to publish, or needs a person. */
  complete: boolean
  /** No page was found at all, or their release will not go out. That is incomplete even with `--allow-skipped`. */
  nothingGoes?: boolean
}

/** A failure on this side of the network, said in one sentence. */
export class CommandError extends Error {
  constructor(
    readonly code: 'USAGE' | 'GIT' | 'OIDC' | 'FILE',
    message: string,
  ) {
    super(message)
  }
}

/** Runs a command, prints its outcome and sets the exit code. With `--json`, standard output is one JSON value. */
export async function runAndReport(
  options: { json?: true; allowSkipped?: true },
  work: () => Promise<Outcome>,
): Promise<void> {
  try {
    const { json, lines, complete, nothingGoes } = await work()
    console.log(options.json ? JSON.stringify(json, null, 2) : lines.map(printable).join('\n'))
    process.exitCode = !nothingGoes && (complete || options.allowSkipped) ? EXIT.done : EXIT.incomplete
  } catch (error) {
    if (!(error instanceof PresstimeError || error instanceof CommandError)) throw error
    const { code, message } = error
    const { field, candidates, asks } = error instanceof PresstimeError ? error : {}
    if (options.json) console.log(JSON.stringify({ error: { code, message, field, candidates, asks } }, null, 2))
    console.error(printable([message, ...(candidates ?? []), asks ? OPTION_HINTS[asks] : '']))
    process.exitCode = code === 'USAGE' ? EXIT.usage : EXIT.failed
  }
}

/** Joins a line's columns, so that no title can move a terminal's cursor or pass for a command in a CI job's log. */
function printable(line: string | string[]): string {
  return [line]
    .flat()
    .filter(Boolean)
    .join('  ')
    .replace(/\p{Cc}/gu, ' ')
    .replaceAll('##[', '## [')
}

export function localZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone
}

/** Formats an instant in the zone given, or else in this machine's. */
export function formatLocalInstant(instant: string, zone: string = localZone()): string {
  return formatWithZone(instant, zone)
}

export const PREVIEW_NOTE = 'This was a preview, and nothing changed. Add --yes to do it.'
