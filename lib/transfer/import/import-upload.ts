import type { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { inPlainWords } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { importFile } from './import-file'
import { importOptionsSchema } from './options'
import type { ImportEvent } from './result'
import { openUpload } from './uploads/open-upload'
import { watchImport } from './watch-import'

export const importUploadSchema = importOptionsSchema.extend({ uploadId: idSchema })

/** Previews or imports a file that was sent in parts, with its progress, for the import screen. */
export async function watchUpload(
  ctx: Context,
  { uploadId, ...options }: z.output<typeof importUploadSchema>,
): Promise<ReadableStream<ImportEvent>> {
  const source = await openUpload(ctx, uploadId)
  return watchImport((onProgress) => importFile(ctx, source, options, onProgress).catch(inPlainWords))
}
