import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { fileSchema, readForm } from '@/lib/transfer/import/read-form'
import { findUpload } from './find-upload'

const uploadPartSchema = z.strictObject({
  uploadId: idSchema,
  part: z.int().min(0).describe('From 0'),
  data: z.instanceof(Uint8Array),
})

/** A form has only text, so its part's number is read from that. */
const formSchema = uploadPartSchema.extend({
  part: z.coerce.number().pipe(uploadPartSchema.shape.part).describe('From 0'),
})

/** Stores one part of an upload. Parts may come in any order, and sending one again replaces it. */
export const uploadPart = operation({
  input: uploadPartSchema,
  output: z.object({ missing: z.int().describe('How many parts have yet to arrive') }),
  http: {
    method: 'PUT',
    path: '/imports/uploads/{uploadId}',
    summary: 'Send one part',
    input: formSchema.extend({ data: fileSchema.describe("The part's bytes, as a file") }),
    async readForm(_, request, { uploadId }): Promise<z.output<typeof formSchema>> {
      const { fields, files } = await readForm(request, 2 * LIMITS.importPartBytes)
      return parseInput(formSchema, { ...fields, uploadId, data: files[0]?.bytes })
    },
  },
  desk: 'action',
  run(ctx, { uploadId, part, data }): Promise<{ missing: number }> {
    return ctx.db.transaction(async (tx) => {
      const { size, parts } = await findUpload(tx, ctx, uploadId)
      const count = Math.ceil(size / LIMITS.importPartBytes)
      if (part >= count) throw new Refusal('VALIDATION', `part: This file's parts are numbered 0 to ${count - 1}.`)
      const expected = Math.min(LIMITS.importPartBytes, size - part * LIMITS.importPartBytes)
      if (data.length !== expected) {
        throw new Refusal('VALIDATION', `data: Part ${part} of this file has ${expected} bytes, not ${data.length}.`)
      }
      await tx.$executeRaw`
        INSERT INTO upload_parts (upload_id, part, data) VALUES (${uploadId}::uuid, ${part}, ${data})
        ON CONFLICT (upload_id, part) DO UPDATE SET data = excluded.data`
      return { missing: count - new Set([...parts, part]).size }
    })
  },
})
