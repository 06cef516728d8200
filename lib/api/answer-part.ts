import { z } from 'zod'
import { enterWorkspace } from '@/lib/access/context'
import { LIMITS } from '@/lib/core/limits'
import { parse } from '@/lib/core/parse'
import { uploadPart, uploadPartSchema } from '@/lib/import/uploads/upload-part'
import type { Call } from './endpoint'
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
