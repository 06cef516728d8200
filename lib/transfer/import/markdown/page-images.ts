import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import { IMAGE_ROOT } from '@/lib/content/images/image-address'
import { isRefusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import type { StoreImage } from '@/lib/transfer/import/entry'
import type { Source } from '@/lib/transfer/import/source'

/** An address in a link or an image, in a definition, or in a `src`. */
const ADDRESS = /(?<=\]\(<|src=["'])[^"'<>\n]+|(?<=\]\(|\]: )(?:\{\{[\w. ]+\}\})?[^\s"'()<>]+/g

const HAS_PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)/i
const PICTURE = new RegExp(`${HAS_PICTURE.source}$`, 'i')

/** Where generators serve the site's root from. */
const PUBLIC_FOLDERS = ['', 'static/', 'public/', 'assets/', 'src/', 'content/']

const NOTES_SHOWN = 3

export interface PageImages {
  /** Stores an image and gives its new address, or gives `address` back if the image is not among the files. */
  storeOne: (address: string, from: string) => Promise<string>
  storeAllIn: (body: string, from: string) => Promise<string>
  notes: () => string[]
}

/** Finds the images that one page names among the files that came with it. `from` is the name of the file that names them. */
export function pageImages(files: Map<string, Source>, wrapper: string, store: StoreImage): PageImages {
  const notes = new Set<string>()

  async function storeOne(address: string, from: string): Promise<string> {
    const local = unescape(address.replace(/^\{\{[\w. ]+\}\}/, '').replace(/[?#].*/, '')).normalize('NFC')
    if (!PICTURE.test(local) || /^([a-z]+:|\/\/)/i.test(local) || local.startsWith(IMAGE_ROOT)) return address
    const near = local.startsWith('/') ? [] : [posix.dirname(from)]
    const folders = [...near, ...PUBLIC_FOLDERS.map((folder) => `./${wrapper}${folder}`)]
    const file = folders.map((folder) => files.get(posix.join(folder, local.replace(/^[@~]\//, '')))).find(Boolean)
    try {
      if (file) return await store(file)
      const cause = /\.svg$/i.test(local) ? 'is SVG, which cannot be stored' : 'is not among the files'
      notes.add(`The image ${quoted(address)} ${cause}.`)
    } catch (error) {
      if (!isRefusal(error)) throw error
      notes.add(`The image ${quoted(address)} was left out. ${error.message}`)
    }
    return address
  }

  async function storeAllIn(body: string, from: string): Promise<string> {
    const lines = body.split('\n')
    let isCode = false
    for (const [index, line] of lines.entries()) {
      if (/^\s*(```|~~~)/.test(line)) isCode = !isCode
      const brought = new Map<string, string>()
      for (const address of (!isCode && HAS_PICTURE.test(line) && line.match(ADDRESS)) || [])
        brought.set(address, await storeOne(address, from))
      if (brought.size > 0) lines[index] = line.replace(ADDRESS, (address) => brought.get(address) ?? address)
    }
    return lines.join('\n')
  }

  const more = (): string[] => (notes.size > NOTES_SHOWN ? [`So it is with ${notes.size - NOTES_SHOWN} more.`] : [])
  return { storeOne, storeAllIn, notes: () => [...[...notes].slice(0, NOTES_SHOWN), ...more()] }
}
