import { posix } from 'node:path'
import { IMAGE_ROOT } from '@/lib/content/images/image-address'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal, Refusal } from '@/lib/platform/refusal'
import type {
  Entry,
  ImportedText,
  Intent,
  Moment,
  PageEntry,
  ReadResult,
  ReleaseVersion,
  StoreImage,
} from '@/lib/transfer/import/entry'
import { MANIFEST, MARKDOWN_FILE } from '@/lib/transfer/import/file-kinds'
import { readFrontMatter } from '@/lib/transfer/import/markdown/front-matter'
import { requireRowsWithinLimit, requireTextWithinLimit, textOf, type Source } from '@/lib/transfer/import/source'
import { stashText } from '@/lib/transfer/import/stash-text'
import { exportedPageSchema, IMAGE_FOLDER, manifestSchema, ROLES, type ExportedPage } from './format'

const STORED_IMAGE = new RegExp(`(?<=${IMAGE_ROOT}/)[0-9a-f-]{36}`, 'g')

type File = ExportedPage & { file: string; body: () => string }

/** A version: a file for each of its locales. */
type Version = [File, ...File[]]

/** Reads what `presstime export` wrote: a row for each version that is live, scheduled or being worked on, and its releases. */
export async function readExport(files: Source[], manifest: Source): Promise<ReadResult> {
  const pages = files.filter(({ name }) => MARKDOWN_FILE.test(name))
  requireTextWithinLimit(pages.reduce((sum, { size }) => sum + size, manifest.size))
  const { collections, workspace, releases } = await readManifest(manifest)
  const pictures = files.filter(({ name }) => posix.basename(posix.dirname(name)) === IMAGE_FOLDER)
  const images = new Map(pictures.map((image) => [posix.parse(image.name).name, image]))

  const documents = new Map<string, (Version | undefined)[]>()
  const ofReleases = new Map<string, Version>()
  const entries: Entry[] = []
  const locales = new Set<string>()
  for (const page of pages) {
    try {
      const { keys, body } = await readFrontMatter(page)
      const file = {
        ...parseInput(exportedPageSchema, keys ?? {}),
        file: page.name,
        body: stashText(body.replace(/^\r?\n/, '')),
      }
      const { id, role, locale, versionId = '' } = file.presstime
      if (role === 'release') ofReleases.set(versionId, [...(ofReleases.get(versionId) ?? []), file] as Version)
      else {
        const versions = documents.get(id) ?? []
        versions[ROLES.indexOf(role)] = [...(versions[ROLES.indexOf(role)] ?? []), file]
        documents.set(id, versions)
      }
      locales.add(locale)
    } catch (error) {
      if (!isRefusal(error)) throw error
      entries.push({
        kind: 'error',
        row: entries.length + 1,
        file: page.name,
        title: null,
        path: null,
        reason: error.message,
      })
    }
    requireRowsWithinLimit(documents.size + entries.length)
    await yieldToEventLoop()
  }

  for (const versions of documents.values()) {
    const steps = versions.filter((version) => version !== undefined)
    for (const [step, version] of steps.entries()) {
      entries.push({ ...entryOf(version, step, step < steps.length - 1, images), row: entries.length + 1 })
    }
  }
  const exportedSettings = { collections, workspace, locales: [...locales] }
  const versions = new Map([...ofReleases].map(([id, version]) => [id, releaseVersionOf(version, images)]))
  return { format: 'presstime', entries, warnings: [], exportedSettings, exportedReleases: { releases, versions } }
}

function releaseVersionOf(version: Version, images: Map<string, Source>): ReleaseVersion {
  const [{ file, title, presstime }] = version
  const { id: documentId, path, status, sourceId } = presstime
  return { file, title, path, documentId, status, sourceId, load: (store) => textOfVersion(version, images, store) }
}

async function readManifest(manifest: Source): Promise<ReturnType<typeof manifestSchema.parse>> {
  let text = ''
  for await (const piece of textOf(manifest)) text += piece
  try {
    return parseInput(manifestSchema, JSON.parse(text))
  } catch (error) {
    throw new Refusal('VALIDATION', `${MANIFEST} cannot be read. ${isRefusal(error) ? error.message : 'Export again.'}`)
  }
}

function entryOf(
  version: Version,
  step: number,
  followed: boolean,
  images: Map<string, Source>,
): Omit<PageEntry, 'row'> {
  const [main] = version
  const { id: documentId, versionId, collection, path, status, set, sourceId, expiryTimeZone } = main.presstime
  return {
    ...{ kind: 'page', file: main.file, title: main.title, collection, path, defaults: [] },
    intent: intentOf(main),
    takedown: momentOf(main.expiryDate, expiryTimeZone),
    exported: { documentId, versionId, step, followed, status, set, sourceId },
    load: (store) => textOfVersion(version, images, store),
  }
}

function intentOf({ date, lastmod, draft, presstime }: File): Intent {
  const { role, timeZone, kept, waits, afterRelease } = presstime
  const [time, publishedAt] = [momentOf(date, timeZone), momentOf(presstime.publishedAt)?.at]
  if (!time || role === 'draft') return { to: 'draft', publishedAt }
  // An export writes `draft` only beside a schedule that waits for a person, so someone has added this one by hand.
  if (draft && !waits) return { to: 'draft', reason: 'It is marked as a draft.', publishedAt }
  if (role === 'live') return { to: 'published', time, updatedAt: momentOf(lastmod)?.at }
  // It was written over a release's version, which comes in after it, and may not come in at all.
  return { to: 'scheduled', time, publishedAt, kept, afterRelease, state: afterRelease ? 'needs_reconfirm' : waits }
}

function momentOf(instant: string | undefined, timeZone = 'UTC'): Moment | undefined {
  return instant === undefined ? undefined : { at: new Date(instant), timeZone, defaults: [] }
}

/** A version's text, with each image's id replaced by its id in this workspace, wherever the address stands. */
async function textOfVersion(version: Version, images: Map<string, Source>, store: StoreImage): Promise<ImportedText> {
  const [{ author: byline, image: leadImage }] = version
  const locales = version.map(({ presstime, title, description: summary, body, fields }) => {
    return [presstime.locale, { title, summary, body: body(), fields }] as const
  })
  const json = JSON.stringify({ byline, leadImage, locales: Object.fromEntries(locales) })

  const ids = new Map<string, string>()
  for (const id of new Set(json.match(STORED_IMAGE))) {
    const image = images.get(id)
    if (image) ids.set(id, posix.parse(await store(image, id)).name)
  }
  return JSON.parse(json.replace(STORED_IMAGE, (id) => ids.get(id) ?? id)) as ImportedText
}
