import type { ActionResult } from '@/components/data/failure'
import { allowLongSilence } from '@/components/data/time-limit'
import type { ImportEvent, ImportResult, Progress, TableLayout } from '@/lib/transfer/import/result'

export interface Problem {
  code: string
  message: string
  asks?: 'dateOrder' | 'columns'
  table?: TableLayout
}

/** How a preview or an import ended. */
export type Answer = { result: ImportResult; error?: undefined } | { result?: undefined; error: Problem }

const INTERRUPTED: Problem = { code: 'UNREACHABLE', message: 'The connection to the server was lost.' }

export async function answerOf(
  call: Promise<ActionResult<ReadableStream<ImportEvent>>>,
  onProgress: (progress: Progress) => void,
): Promise<Answer> {
  try {
    const started = await allowLongSilence(call)
    if (!started.ok) return { error: started.error }
    // Safari cannot iterate over a stream.
    const events = started.data.getReader()
    for (;;) {
      const { value: event } = await events.read()
      if (!event) return { error: INTERRUPTED }
      if (!('progress' in event)) return event
      onProgress(event.progress)
    }
  } catch {
    return { error: INTERRUPTED }
  }
}
