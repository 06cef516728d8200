import { z } from 'zod'
import { localesSchema, optionalFields } from '@/lib/content/documents/content-schema'
import { imageIdsIn } from '@/lib/content/images/image-address'
import type { Collection, Context } from '@/lib/identity/access/context'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import type { PageEntry } from '@/lib/transfer/import/entry'
import type { ImageStore } from './image-store'
import { digest } from './import-records'
import { stopRow, type ImportRun, type OpenRow } from './row'

const textSchema = z.object({ locales: localesSchema, ...optionalFields })

/** A row with its text, which has passed the checks of a save. */
export interface LoadedRow {
  row: OpenRow<PageEntry>
  text: z.output<typeof textSchema>
  textDigest: string
  imageIds: string[]
  characters: number
}

/** Loads and checks a row's text. If the text cannot be used, it stops the row with the cause and gives nothing. */
export async function loadText(
  { ctx }: ImportRun,
  row: OpenRow<PageEntry>,
  images: ImageStore,
): Promise<LoadedRow | undefined> {
  const { entry, work, item } = row
  try {
    const { set, sourceId } = entry.exported ?? {}
    const { notes, ...loaded } = await readText(
      ctx,
      { path: entry.path, load: entry.load, set, sourceId },
      work.collection,
      images,
    )
    item.notes.push(...notes)
    return { row, ...loaded }
  } catch (error) {
    if (!isRefusal(error)) throw error
    stopRow(row, 'error', error.sentence)
    return undefined
  }
}

/** Loads a text for a collection, and refuses one that a save would. */
export async function readText(
  ctx: Context,
  { path, load, set, sourceId }: Pick<PageEntry, 'path' | 'load'> & { set?: string; sourceId?: string },
  collection: Collection,
  images: ImageStore,
): Promise<Omit<LoadedRow, 'row'> & { notes: string[] }> {
  const { notes = [], ...given } = await load((...image) => images.addressOf(collection, ...image))
  const text = parseInput(textSchema, Object.assign(given, { set, sourceId }))
  const json = JSON.stringify(text)
  const imageIds = imageIdsIn(json, ctx.settings.url)
  return { text, textDigest: digest(path, json), imageIds, characters: json.length, notes }
}
