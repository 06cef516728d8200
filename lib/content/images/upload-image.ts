import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { findCollection } from '@/lib/identity/access/find-collection'
import { operation } from '@/lib/identity/access/operation'
import { may, requireMay } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { LIMITS } from '@/lib/platform/limits'
import { tooLarge } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { slugSchema } from '@/lib/platform/schemas'
import { imageAddress } from './image-address'
import { IMAGE_TOO_LARGE, imageTypeOf } from './image-type'
import type { StoredImage } from './read-image'
import { stripMetadata } from './strip-metadata'

const bytesSchema = z
  .instanceof(Uint8Array)
  .refine((bytes) => bytes.length <= LIMITS.imageBytes, tooLarge(IMAGE_TOO_LARGE))

export const uploadImageSchema = z.strictObject({
  collection: slugSchema.describe('Those who may read this collection may see the image before it is live'),
  data: bytesSchema,
})

/** The upload as REST takes it, with the file in base64. */
export const uploadBase64Schema = uploadImageSchema.extend({
  data: z
    .string()
    .regex(/^[\w+/=\s-]*$/, 'Give the file in base64, with no "data:" prefix.')
    .transform((text) => new Uint8Array(Buffer.from(text, 'base64')))
    .pipe(bytesSchema)
    .describe('The file, in base64'),
})

const imageViewSchema = z
  .object({
    id: z.string(),
    url: z.string().describe('Its address on the site, for a body or a lead image'),
    type: z.string(),
    size: z.int().describe('In bytes, without its metadata'),
  })
  .meta({ id: 'Image' })

export type ImageView = z.output<typeof imageViewSchema>

/** Stores an image, without its metadata, for a collection's documents. It is private until a live version uses it. */
export const uploadImage = operation({
  input: uploadImageSchema,
  output: imageViewSchema,
  http: {
    method: 'POST',
    path: '/images',
    summary: 'Store an image, private until a live version uses it',
    status: 201,
    input: uploadBase64Schema,
  },
  desk: 'action',
  async run(ctx, input, id: string = randomUUID()): Promise<ImageView> {
    const collection = findCollection(ctx, input.collection)
    if (!may(ctx, 'create', collection)) requireMay(ctx, 'update', collection)
    const { type, data } = requireImage(input.data)

    return ctx.db.transaction(async (tx) => {
      const { count } = await tx.image.createMany({
        data: { id, collectionId: collection.id, type, data, uploaderId: ctx.actor.id },
        skipDuplicates: true,
      })
      const image = { id, url: imageAddress(id, type), type, size: data.length }
      if (count > 0)
        await recordEvent(tx, ctx, { action: 'image.uploaded', collectionIds: [collection.id], details: image })
      return image
    })
  },
})

export function requireImage(bytes: Uint8Array): StoredImage {
  const type = imageTypeOf(bytes)
  if (!type) throw new Refusal('VALIDATION', 'This is not a PNG, JPEG, GIF, WebP or AVIF image. Convert it to one.')
  const data = stripMetadata(bytes)
  if (!data) throw new Refusal('VALIDATION', 'This image is damaged: it holds no picture. Save or export it again.')
  return { type, data }
}
