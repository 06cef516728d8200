import { failureOf } from '@/lib/platform/failure'
import type { ImportEvent, ImportResult, Progress, TableLayout } from './result'

/** Starts an import and streams its progress and outcome. The import goes on if the stream is cancelled. */
export function streamImport(
  run: (onProgress: (progress: Progress) => void) => Promise<ImportResult>,
): ReadableStream<ImportEvent> {
  let isOpen = true
  return new ReadableStream({
    async start(controller) {
      const send = (event: ImportEvent): void => (isOpen ? controller.enqueue(event) : undefined)
      send(await run((progress) => send({ progress })).then((result) => ({ result }), failed))
      if (isOpen) controller.close()
    },
    cancel() {
      isOpen = false
    },
  })
}

function failed(error: unknown): ImportEvent {
  const { code, message, asks, table } = failureOf(error)
  return { error: { code, message, asks, table: table as TableLayout | undefined } }
}
