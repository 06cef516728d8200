import { PresstimeError } from '@/lib/api/client/index'
import { formatWithZone } from '@/lib/platform/time/format'

export const EXIT = { done: 0, failed: 1, usage: 2, incomplete: 3 } as const

const ANSWERS = { dateOrder: 'Add --date-order dmy or mdy.', columns: 'Add --column role=header.' }

/** What a command found or did, both for a program and for a person. */
export interface Outcome {
  json: unknown
  /** A list is a line of columns. */
  lines: (string | string[])[]
  /** False if anything was skipped, failed to publish, or needs a person. */
  complete: boolean
  /** No page was found at all, which no flag excuses. */
  empty?: boolean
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
export async function report(
  options: { json?: true; allowSkipped?: true },
  work: () => Promise<Outcome>,
): Promise<void> {
  try {
    const { json, lines, complete, empty } = await work()
    console.log(options.json ? JSON.stringify(json, null, 2) : lines.map(printable).join('\n'))
    process.exitCode = !empty && (complete || options.allowSkipped) ? EXIT.done : EXIT.incomplete
  } catch (error) {
    if (!(error instanceof PresstimeError || error instanceof CommandError)) throw error
    const { code, message } = error
    const { field, candidates, asks } = error instanceof PresstimeError ? error : {}
    if (options.json) console.log(JSON.stringify({ error: { code, message, field, candidates, asks } }, null, 2))
    console.error(printable([message, ...(candidates ?? []), asks ? ANSWERS[asks] : '']))
    process.exitCode = code === 'USAGE' ? EXIT.usage : EXIT.failed
  }
}

/** A title must not move a terminal's cursor, nor pass for a command in the log of a CI job. */
function printable(line: string | string[]): string {
  return [line]
    .flat()
    .filter(Boolean)
    .join('  ')
    .replace(/\p{Cc}/gu, ' ')
    .replaceAll('##[', '## [')
}

/** In the zone given, or else this machine's. */
export function when(instant: string, zone: string = Intl.DateTimeFormat().resolvedOptions().timeZone): string {
  return formatWithZone(instant, zone)
}

export const PREVIEW_NOTE = 'This was a preview, and nothing changed. Add --yes to do it.'
