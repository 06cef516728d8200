import { operation } from '@/lib/identity/access/operation'
import { rethrowForScreen } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { importSource } from './import-source'
import { importOptionsSchema } from './options'
import type { ImportEvent } from './result'
import { openUpload } from './uploads/open-upload'
import { watchImport } from './watch-import'

/** Previews or imports a file that was sent in parts, with its progress, for the import screen. */
export const watchUpload = operation({
  input: importOptionsSchema.extend({ uploadId: idSchema }),
  desk: 'action',
  async run(ctx, { uploadId, ...options }): Promise<ReadableStream<ImportEvent>> {
    const source = await openUpload(ctx, uploadId)
    return watchImport((onProgress) => importSource(ctx, source, options, onProgress).catch(rethrowForScreen))
  },
})
