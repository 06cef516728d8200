import type { Entry, ImportedText, PageEntry, Reader, ReadOptions, ReadResult } from '@/lib/transfer/import/entry'
import { sourceOf } from '@/lib/transfer/import/source'

export function readWith(reader: Reader, text: string, setting: Partial<ReadOptions> = {}): Promise<ReadResult> {
  const defaults = { timeZone: 'Europe/Paris', locales: ['en'], now: new Date('2027-01-01T00:00:00Z') }
  return reader(sourceOf('export', Buffer.from(text)), { ...defaults, ...setting })
}

export function pageOf(entry: Entry | undefined): PageEntry {
  if (entry?.kind !== 'page') throw new Error(`Expected a page, and got ${JSON.stringify(entry)}`)
  return entry
}

/** The text of an entry that stores no image. */
export async function loadText(entry: Entry | undefined): Promise<ImportedText> {
  return pageOf(entry).load(() => Promise.reject(new Error('No image was expected')))
}
