import { posix } from 'node:path'
import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { readCsv } from './calendar/read-csv'
import { readXlsx } from './calendar/read-xlsx'
import type { Reader, ReadOptions, ReadResult } from './entry'
import { IMAGE_FILE, isIgnored, MANIFEST, MARKDOWN_FILE } from './file-kinds'
import { readGhost } from './ghost/read-ghost'
import { readMarkdownFiles } from './markdown/read-markdown'
import { readExport } from './presstime/read-export'
import type { Source } from './source'
import { readWxr } from './wordpress/read-wxr'
import { isZip, openZip } from './zip'

const readMarkdown: Reader = (source, options) => readMarkdownFiles([source], options)

/** A file is known by its extension or, if it has none of these, by how it begins. */
const TEXT_FORMATS: { name: RegExp; start: RegExp; read: Reader }[] = [
  { name: /\.(xml|wxr)$/i, start: /^\s*</, read: readWxr },
  { name: /\.json$/i, start: /^\s*\{/, read: readGhost },
  { name: MARKDOWN_FILE, start: /^\s*(---|\+\+\+)\s/, read: readMarkdown },
  { name: /\.(csv|tsv)$/i, start: /^/, read: readCsv },
]

const TAKES = 'a calendar as CSV or XLSX, Markdown, a WordPress or Ghost export, or a zip of Markdown'

/** Hands a file to the reader of its format. */
export async function readSource(source: Source, options: ReadOptions): Promise<ReadResult> {
  if (source.size === 0) throw unreadable(source, 'is empty')
  if (await isZip(source)) return readZip(source, options)

  const start = await source.read(0, 256)
  if (start.toString('hex').startsWith('d0cf11e0')) {
    throw unreadable(source, 'is an old Excel file, or has a password', 'Save it as .xlsx, without one.')
  }
  const named = TEXT_FORMATS.find(({ name }) => name.test(source.name))
  if (!named && !/^(\.(txt|tmp))?$/i.test(posix.extname(source.name))) throw unreadable(source, 'cannot be imported')
  const format = named ?? TEXT_FORMATS.find((each) => each.start.test(start.toString()))
  return (format?.read ?? readCsv)(source, options)
}

async function readZip(source: Source, options: ReadOptions): Promise<ReadResult> {
  const all = await openZip(source)
  const files = all.filter(({ name }) => !isIgnored(name))
  if (files.some(({ name }) => name === 'xl/workbook.xml')) return readXlsx(source, options)
  if (/\.(ods|numbers|xlsb)$/i.test(source.name)) throw unreadable(source, 'cannot be imported', 'Save it as .xlsx.')

  const manifest = files.find(({ name }) => posix.basename(name) === MANIFEST)
  // A page's path may have a part such as node_modules, but none that starts with a dot.
  if (manifest)
    return readExport(
      all.filter(({ name }) => !/(^|\/)\./.test(name)),
      manifest,
    )
  const pages = files.filter(({ name }) => MARKDOWN_FILE.test(name))
  const images = files.filter(({ name }) => IMAGE_FILE.test(name))
  if (pages.length > 0) return readMarkdownFiles(pages, options, images)

  // WordPress.com hands out its export zipped.
  const [only, another] = files.flatMap((file) => {
    const format = TEXT_FORMATS.find(({ name }) => name.test(file.name))
    return format ? { file, format } : []
  })
  if (only && !another) return only.format.read(only.file, options)
  throw unreadable(source, 'holds no Markdown', another && 'Unzip it, and import its files one at a time.')
}

function unreadable({ name }: Source, cause: string, remedy = `Give ${TAKES}.`): Refusal {
  return new Refusal('VALIDATION', `${quoted(name)} ${cause}. ${remedy}`)
}
