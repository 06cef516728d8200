import type { Action } from '@/components/data/failure'
import type { ImportOptions } from '@/lib/transfer/import/options'
import type { ImportEvent } from '@/lib/transfer/import/result'

export type RunAction = Action<ImportOptions & { uploadId: string }, ReadableStream<ImportEvent>>

export interface ImportActions {
  startUpload: Action<{ name: string; size: number }, { id: string; partBytes: number }>
  uploadPart: Action<{ uploadId: string; part: number; data: Uint8Array<ArrayBuffer> }, unknown>
  discardUpload: Action<{ uploadId: string }, unknown>
  run: RunAction
}
