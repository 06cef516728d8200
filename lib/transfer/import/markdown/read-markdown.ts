import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { isRefusal } from '@/lib/platform/refusal'
import { asDraftIf, type Entry, type ReadOptions, type ReadResult, type UnusedEntry } from '@/lib/transfer/import/entry'
import { requireRowsWithinLimit, requireTextWithinLimit, type Source } from '@/lib/transfer/import/source'
import { layoutOf, type FolderLayout } from './folder-layout'
import { readFrontMatter } from './front-matter'
import { InheritedHiding } from './inherited-hiding'
import { pageImages } from './page-images'
import { readPage, textOfPages, type MarkdownPage } from './read-page'

type Unused = Omit<UnusedEntry, 'row'>

/** Reads the pages of a Hugo, Jekyll or Astro site, or any loose Markdown files, with the images beside them. */
export async function readMarkdownFiles(
  files: Source[],
  options: ReadOptions,
  pictures: Source[] = [],
): Promise<ReadResult> {
  requireRowsWithinLimit(files.length)
  requireTextWithinLimit(files.reduce((sum, { size }) => sum + size, 0))
  const names = files.map(({ name }) => name)
  const layout = layoutOf(names, options)

  const read: (MarkdownPage | Unused)[] = []
  const hiding = new InheritedHiding()
  for (const file of files) {
    read.push(await readFile(file, layout, options, hiding))
    await yieldToEventLoop()
  }
  for (const page of read) if ('place' in page) page.intent = asDraftIf(page.intent, hiding.whyDraft(page.file))
  read.sort((a, b) => ((a.file ?? '') < (b.file ?? '') ? -1 : 1))

  const images = new Map(pictures.map((picture) => [picture.name, picture]))
  const entries = withTranslations(read, options).map((found, index): Entry => {
    if (!Array.isArray(found)) return { ...found, row: index + 1 }
    const [{ file, title, path, intent, takedown, defaults, place, checksum }] = found
    const origin = { format: 'markdown', site: layout.name, id: place.name, ownPath: path, text: checksum } as const
    return {
      ...{ kind: 'page', row: index + 1, file, title, path, origin, intent, takedown, defaults },
      load: (store) => textOfPages(found, pageImages(images, layout.wrapper, store), options.locales),
    }
  })
  return { format: 'markdown', entries, warnings: [] }
}

async function readFile(
  file: Source,
  layout: FolderLayout,
  options: ReadOptions,
  hiding: InheritedHiding,
): Promise<MarkdownPage | Unused> {
  const unused = (kind: Unused['kind'], reason: string): Unused => ({
    kind,
    file: file.name,
    title: null,
    path: null,
    reason,
  })
  const reason = layout.whyNotPage(file.name)
  if (reason) return unused('skipped', reason)
  const place = layout.locate(file.name)
  try {
    const markdown = await readFrontMatter(file)
    hiding.read(file.name, place, markdown)
    if (place.isSection && !markdown.body.trim()) return unused('skipped', 'It heads a list, and has no text.')
    return readPage(file.name, markdown, place, options)
  } catch (error) {
    if (!isRefusal(error)) throw error
    hiding.failed(file.name, place)
    return unused('error', error.message)
  }
}

/**
 * Groups each page with its translations. They are published with it, so a translation that is not ready as early is
 * left out.
 */
function withTranslations(
  read: (MarkdownPage | Unused)[],
  { locales, now }: ReadOptions,
): ([MarkdownPage, ...MarkdownPage[]] | Unused)[] {
  const localeOf = ({ place }: MarkdownPage): string => place.locale ?? locales[0] ?? ''
  const mains = new Map<string, [MarkdownPage, ...MarkdownPage[]]>()
  for (const page of read.filter((each) => 'place' in each)) {
    const [main] = mains.get(page.place.page) ?? []
    if (!main || locales.indexOf(localeOf(page)) < locales.indexOf(localeOf(main))) mains.set(page.place.page, [page])
  }
  const outAt = ({ intent }: MarkdownPage): number =>
    intent.to === 'draft' ? Infinity : Math.max(intent.time.at.getTime(), now.getTime())

  return read.flatMap((page): ([MarkdownPage, ...MarkdownPage[]] | Unused)[] => {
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
