import { z } from 'zod'
import { localesSchema, optionalFields } from '@/lib/content/documents/content-schema'
import { imageIdsIn } from '@/lib/content/images/image-address'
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
    const { notes = [], ...given } = await entry.load((...image) => images.addressOf(work.collection, ...image))
    const text = parseInput(textSchema, { ...given, set: entry.exported?.set, sourceId: entry.exported?.sourceId })
    item.notes.push(...notes)
    const json = JSON.stringify(text)
    const imageIds = imageIdsIn(json, ctx.settings.url)
    return { row, text, textDigest: digest(entry.path, json), imageIds, characters: json.length }
  } catch (error) {
    if (!isRefusal(error)) throw error
    stopRow(row, 'error', error.sentence)
    return undefined
  }
}
