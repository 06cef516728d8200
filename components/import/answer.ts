import { Failure } from '@/components/data/failure'
import { allowLongSilence } from '@/components/data/time-limit'
import { linesOf } from '@/lib/api/client/lines'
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
  call: Promise<ReadableStream<Uint8Array>>,
  onProgress: (progress: Progress) => void,
): Promise<ImportAnswer> {
  try {
    for await (const line of linesOf(await allowLongSilence(call))) {
      const event = JSON.parse(line) as ImportEvent
      if (!('progress' in event)) return event
      onProgress(event.progress)
    }
    return { error: INTERRUPTED }
  } catch (error) {
    return { error: error instanceof Failure && error.code !== 'UNREACHABLE' ? error : INTERRUPTED }
  }
}
