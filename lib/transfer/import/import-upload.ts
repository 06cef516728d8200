import { operation } from '@/lib/identity/access/operation'
import { rethrowForScreen } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { importSource } from './import-source'
import { importOptionsSchema } from './options'
import type { ImportEvent } from './result'
import { streamImport } from './stream-import'
import { openUpload } from './uploads/open-upload'

/** Previews or imports a file that was sent in parts, with its progress, for the import screen. */
export const watchUpload = operation({
  input: importOptionsSchema.extend({ uploadId: idSchema }),
  desk: 'action',
  async run(ctx, { uploadId, ...options }): Promise<ReadableStream<ImportEvent>> {
    const source = await openUpload(ctx, uploadId)
    return streamImport((onProgress) => importSource(ctx, source, options, onProgress).catch(rethrowForScreen))
  },
})
