import type { Failure, ImportFileInput, ImportResult } from './api-types.js'
import { PresstimeError } from './errors.js'
import { linesOf } from './lines.js'
import { route, type Open, type Send } from './transport.js'

export type ImportInput = Omit<ImportFileInput, 'file' | 'uploadId' | 'progress'>

/** Bytes while it is `sending`, and then rows. */
export interface ImportProgress {
  stage: 'sending' | 'importing'
  done: number
  total: number
}

type Line = { progress?: { done: number; total: number }; result?: ImportResult; error?: Failure['error'] }

export interface TransferClient {
  /** Imports a file of any size, whose name says what it is. It only previews unless `dryRun` is false. */
  import: (file: File, input?: ImportInput, onProgress?: (progress: ImportProgress) => void) => Promise<ImportResult>
  export: {
    /** A zip of Markdown, to read from the response's body. */
    content: (query?: { collection?: string }) => Promise<Response>
    /** CSV */
    schedule: (query?: { collection?: string }) => Promise<Response>
  }
}

export function transferClient(send: Send, open: Open, base: string): TransferClient {
  return {
    async import(file, input = {}, onProgress = () => {}) {
      const about = { name: file.name, size: file.size }
      const { id, partBytes } = await send<{ id: string; partBytes: number }>('POST', `${base}/imports/uploads`, about)
      const upload = base + route`/imports/uploads/${id}`
      for (let done = 0; done < file.size; done += partBytes) {
        onProgress({ stage: 'sending', done, total: file.size })
        await send('PUT', upload, formOf({ part: done / partBytes, data: file.slice(done, done + partBytes) }))
      }

      const response = await open('POST', `${base}/imports`, formOf({ ...input, uploadId: id, progress: true }))
      const { result, error } = await lastLineOf(response, (rows) => onProgress({ stage: 'importing', ...rows }))
      // One that is not discarded expires, so that failing to is no reason to withhold the outcome.
      await Promise.allSettled([send('DELETE', upload)])
      if (result) return result
      throw error ? new PresstimeError(error.code, error.message, error) : interrupted()
    },
    export: {
      content: (query) => open('GET', `${base}/export`, query),
      schedule: (query) => open('GET', `${base}/schedules/export`, query),
    },
  }
}

function formOf(fields: object): FormData {
  const form = new FormData()
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined)
      form.set(name, typeof value === 'string' || value instanceof Blob ? value : JSON.stringify(value))
  }
  return form
}

/** The line that is not progress. */
async function lastLineOf({ body }: Response, onRows: (rows: NonNullable<Line['progress']>) => void): Promise<Line> {
  const lines = body && linesOf(body)
  for (;;) {
    const next = await lines?.next().catch((cause: unknown) => Promise.reject(interrupted(cause)))
    if (!next || next.done) throw interrupted()
    const line = JSON.parse(next.value) as Line
    if (!line.progress) return line
    onRows(line.progress)
  }
}

function interrupted(cause?: unknown): PresstimeError {
  return new PresstimeError('NETWORK', 'The import was interrupted. Run it again to finish it.', { cause })
}
