import { z } from 'zod'
import type { Call } from '@/lib/api/endpoint'
import { enterWorkspace } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { parse } from '@/lib/platform/parse'
import { uploadPart, uploadPartSchema } from '@/lib/transfer/import/uploads/upload-part'
import { fileSchema, readForm } from './read-form'

const partSchema = uploadPartSchema.extend({
  part: z.coerce.number().pipe(uploadPartSchema.shape.part).describe('From 0'),
})

export const partFormSchema = partSchema.extend({ data: fileSchema.describe("The part's bytes, as a file") })

export async function answerPart({ runtime, principal, request, params }: Call): Promise<{ missing: number }> {
  const ctx = await enterWorkspace(runtime, principal, params.ws ?? '')
  const { fields, files } = await readForm(request, 2 * LIMITS.importPartBytes)
  return uploadPart(ctx, parse(partSchema, { ...fields, uploadId: params.uploadId, data: await files[0]?.read() }))
}
