import { posix } from 'node:path'
import { breathe } from '@/lib/core/breathe'
import { isRefusal } from '@/lib/core/refusal'
import type { Entry, Reading, Setting, UnusedEntry } from '@/lib/import/entry'
import { requireRowsWithinLimit, requireTextWithinLimit, type Source } from '@/lib/import/source'
import { imagesOf } from './bring-images'
import { readFrontMatter } from './front-matter'
import { flagOf } from './keys'
import { siteOf, type Site } from './locate'
import { readPage, textOfPages, type Page } from './read-page'

/** To Hugo, the other files in such a page's folder are parts of it. Astro's are pages of their own. */
const BUNDLE = /(?<!src\/)\bcontent\/.+\/index\.md$/

type Unused = Omit<UnusedEntry, 'row'>

/** Reads the pages of a Hugo, Jekyll or Astro site, or any loose Markdown files, with the images beside them. */
export async function readMarkdownFiles(files: Source[], setting: Setting, pictures: Source[] = []): Promise<Reading> {
  requireRowsWithinLimit(files.length)
  requireTextWithinLimit(files.reduce((sum, { size }) => sum + size, 0))
  const names = files.map(({ name }) => name)
  const site = siteOf(names, setting)

  const read: (Page | Unused)[] = []
  const draftFolders = new Set<string>()
  for (const file of files) {
    read.push(await readFile(file, site, setting, draftFolders))
    await breathe()
  }
  read.sort((a, b) => ((a.file ?? '') < (b.file ?? '') ? -1 : 1))

  const images = new Map(pictures.map((picture) => [picture.name, picture]))
  const entries = withTranslations(read, setting).map((found, index): Entry => {
    if (!Array.isArray(found)) return { ...found, row: index + 1 }
    const [{ file, title, path, intent, takedown, defaults }] = found
    const inDrafts = intent.to !== 'draft' &&
      isBelow(file, draftFolders) && {
        to: 'draft' as const,
        reason: 'Its section is marked as a draft.',
      }
    return {
      ...{ kind: 'page', row: index + 1, file, title, path, intent: inDrafts || intent, takedown, defaults },
      load: (store) => textOfPages(found, imagesOf(images, site.wrapper, store), setting.locales),
    }
  })
  return { format: 'markdown', entries, warnings: [] }
}

async function readFile(file: Source, site: Site, setting: Setting, draftFolders: Set<string>): Promise<Page | Unused> {
  const unused = (kind: Unused['kind'], reason: string): Unused => ({
    kind,
    file: file.name,
    title: null,
    path: null,
    reason,
  })
  const reason = site.whyNotPage(file.name)
  if (reason) return unused('skipped', reason)
  try {
    const [markdown, place] = [await readFrontMatter(file), site.placeOf(file.name)]
    // Hugo hands a section's `cascade` down to every page in it.
    const cascades = [markdown.keys?.cascade].flat() as ({ draft?: unknown } | undefined)[]
    const hidesBundle = BUNDLE.test(file.name) && (flagOf(markdown.keys?.draft) || flagOf(markdown.keys?.headless))
    if (hidesBundle || cascades.some((cascade) => flagOf(cascade?.draft))) draftFolders.add(posix.dirname(file.name))
    if (place.isSection && !markdown.body.trim()) return unused('skipped', 'It heads a list, and has no text.')
    return readPage(file.name, markdown, place, setting)
  } catch (error) {
    if (!isRefusal(error)) throw error
    return unused('error', error.message)
  }
}

function isBelow(file: string, folders: Set<string>): boolean {
  const folder = posix.dirname(file)
  return folders.size > 0 && folder !== file && (folders.has(folder) || isBelow(folder, folders))
}

/** Puts each page's translations after it. They go out with it, so one that is not ready as early is left out. */
function withTranslations(read: (Page | Unused)[], { locales, now }: Setting): ([Page, ...Page[]] | Unused)[] {
  const localeOf = ({ place }: Page): string => place.locale ?? locales[0] ?? ''
  const mains = new Map<string, [Page, ...Page[]]>()
  for (const page of read.filter((each) => 'place' in each)) {
    const [main] = mains.get(page.place.page) ?? []
    if (!main || locales.indexOf(localeOf(page)) < locales.indexOf(localeOf(main))) mains.set(page.place.page, [page])
  }
  const outAt = ({ intent }: Page): number =>
    intent.to === 'draft' ? Infinity : Math.max(intent.time.at.getTime(), now.getTime())

  return read.flatMap((page): ([Page, ...Page[]] | Unused)[] => {
    if (!('place' in page)) return [page]
    const { file, title, path } = page
    const skip = (reason: string): Unused[] => [{ kind: 'skipped', file, title, path, reason }]
    const [, stem = '', tag] = /^(.*)\.([a-z]{2}(?:-\w+)?)$/.exec(page.place.page) ?? []
    if (mains.has(stem))
      return skip(`It is a translation, and this workspace has no locale "${tag}". Add that in Settings.`)

    const group = mains.get(page.place.page) ?? [page]
    if (group[0] === page) return [group]
    if (group.some((each) => localeOf(each) === localeOf(page))) return [[page]]
    if (outAt(page) > outAt(group[0]))
      return skip(`It is not to go out as early as ${group[0].file}, which it translates.`)
    group.push(page)
    return []
  })
}
