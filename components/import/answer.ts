import { Failure } from '@/components/data/failure'
import { allowLongSilence } from '@/components/data/time-limit'
import type { ImportEvent, ImportResult, Progress, TableLayout } from '@/lib/transfer/import/result'

export interface ImportProblem {
  code: string
  message: string
  asks?: 'dateOrder' | 'columns'
  table?: TableLayout
}

/** How a preview or an import ended. */
export type ImportAnswer = { result: ImportResult; error?: undefined } | { result?: undefined; error: ImportProblem }

const INTERRUPTED: ImportProblem = { code: 'UNREACHABLE', message: 'The connection to the server was lost.' }

export async function readImportAnswer(
  call: Promise<ReadableStream<ImportEvent>>,
  onProgress: (progress: Progress) => void,
): Promise<ImportAnswer> {
  try {
    // Safari cannot iterate over a stream.
    const events = (await allowLongSilence(call)).getReader()
    for (;;) {
      const { value: event } = await events.read()
      if (!event) return { error: INTERRUPTED }
      if (!('progress' in event)) return event
      onProgress(event.progress)
    }
  } catch (error) {
    return { error: error instanceof Failure && error.code !== 'UNREACHABLE' ? error : INTERRUPTED }
  }
}
