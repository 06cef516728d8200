import { createHash } from 'node:crypto'
import { v5 as uuidOf } from 'uuid'
import { imageAddress } from '@/lib/content/images/image-address'
import { IMAGE_TOO_LARGE } from '@/lib/content/images/image-type'
import { isVisibleImage } from '@/lib/content/images/record-image-uses'
import { requireImage, uploadImage } from '@/lib/content/images/upload-image'
import type { Collection, Context } from '@/lib/identity/access/context'
import { uuids } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import type { Source } from '@/lib/transfer/import/source'

/** The images that come with an import. Each has its address at once, and is stored only if a page needs it. */
export interface ImageStore {
  addressOf: (collection: Collection, image: Source, formerId?: string) => Promise<string>
  /** The ids that are neither in the workspace nor in the file. */
  findUnknown: (ids: string[]) => Promise<Set<string>>
  save: (ids: string[]) => Promise<void>
}

export function openImageStore(ctx: Context): ImageStore {
  const addresses = new Map<string, string>()
  const brought = new Map<string, { collection: Collection; image: Source }>()

  async function findAbsent(ids: string[]): Promise<string[]> {
    if (ids.length === 0) return []
    const rows = await ctx.db.client.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT id FROM unnest(${uuids(ids)}) wanted(id)
      WHERE NOT EXISTS (SELECT FROM images i WHERE i.id = wanted.id AND ${isVisibleImage('i', ctx)})`
    return rows.map(({ id }) => id)
  }

  async function admit(collection: Collection, image: Source, formerId = ''): Promise<string> {
    if (image.size > LIMITS.imageBytes) throw new Refusal('TOO_LARGE', IMAGE_TOO_LARGE)
    const bytes = await image.read()
    const { type } = requireImage(bytes)
    if (isUuid(formerId) && (await findAbsent([formerId])).length === 0) return imageAddress(formerId, type)
    // The id is made from the image's content, so that a second import gives the same text.
    const id = uuidOf(createHash('sha256').update(bytes).digest(), collection.id)
    brought.set(id, { collection, image })
    return imageAddress(id, type)
  }

  return {
    async addressOf(collection, image, formerId) {
      const key = `${collection.id} ${image.name}`
      const address = addresses.get(key) ?? (await admit(collection, image, formerId))
      addresses.set(key, address)
      return address
    },
    findUnknown: async (ids) => new Set(await findAbsent(ids.filter((id) => !brought.has(id)))),
    async save(ids) {
      for (const id of await findAbsent(ids)) {
        const { collection, image } = brought.get(id) ?? {}
        if (!collection || !image) continue
        await uploadImage(ctx, { collection: collection.path, data: new Uint8Array(await image.read()) }, id)
      }
    },
  }
}
