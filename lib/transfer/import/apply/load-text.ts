import { z } from 'zod'
import { localesSchema, optionalFields } from '@/lib/content/documents/content-schema'
import { imageIdsIn } from '@/lib/content/images/image-address'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import type { PageEntry } from '@/lib/transfer/import/entry'
import type { ImageStore } from './image-store'
import { digest } from './marks'
import { stop, type OpenRow, type Run } from './row'

const textSchema = z.object({ locales: localesSchema, ...optionalFields })

/** A row with its text, which has passed the checks of a save. */
export interface Loaded {
  row: OpenRow<PageEntry>
  text: z.output<typeof textSchema>
  textDigest: string
  imageIds: string[]
  characters: number
}

/** Gives nothing if the text cannot be used, and stops the row with the cause. */
export async function loadText({ ctx }: Run, row: OpenRow<PageEntry>, images: ImageStore): Promise<Loaded | undefined> {
  const { entry, work, item } = row
  try {
    const { notes = [], ...given } = await entry.load((...image) => images.addressOf(work.collection, ...image))
    const text = parseInput(textSchema, { ...given, set: entry.exported?.set, sourceId: entry.exported?.sourceId })
    item.notes.push(...notes)
    const json = JSON.stringify(text)
    const imageIds = imageIdsIn(json, ctx.settings.url)
    return { row, text, textDigest: digest(entry.path, json), imageIds, characters: json.length }
  } catch (error) {
    if (!isRefusal(error)) throw error
    stop(row, 'error', error.sentence)
    return undefined
  }
}
