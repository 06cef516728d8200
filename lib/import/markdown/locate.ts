import { MARKDOWN_FILE } from '@/lib/import/file-kinds'

/** Where Hugo and Astro keep pages, and where Jekyll keeps posts. */
const CONTENT_ROOT = /^(?:.*?\/)??(?:content|src\/pages)\//
const JEKYLL_ROOT = /^(?:.*\/)?_(?:posts|drafts)\/(?:.*\/)?/

/** A theme's examples, and templates for new pages. */
const MACHINERY = /(^|\/)(themes|archetypes|_includes|_layouts|vendor)\//
const PROJECT_NOTE = /(^|\/)(readme|licen[cs]e|changelog|contributing|code_of_conduct)\.\w+$/i

/** A first folder that only says "these are the posts", as the collection now does. */
const POSTS_FOLDER = /^(posts?|blog)$/

/** Astro leaves out a folder whose name starts with `_`. To Jekyll that is a collection, which may be public. */
const DRAFTS_FOLDER = /(^|\/)(_?drafts|src\/(content|pages)\/(.*\/)?_[^/]*)\//

const DATED_NAME = /^(\d{4}-\d\d?-\d\d?)-(.+)$/

/** What a file's name and folder say of its page. */
export interface Place {
  /** The path without its last part. */
  folders: string[]
  slug: string
  /** From a Jekyll name. */
  day?: string
  /** From `post.fr.md` or `content/fr/post.md`. */
  locale?: string
  /** The file's name without the locale, which its translations share. */
  page: string
  isDraft: boolean
  /** Hugo's `_index.md`, which heads a list. */
  isSection: boolean
}

export interface Site {
  /** The folder that holds everything, with its slash, or nothing. */
  wrapper: string
  /** Why a file is not one of the site's pages, or null if it is. */
  whyNotPage: (name: string) => string | null
  placeOf: (name: string) => Place
}

/** Makes out a site's layout from its Markdown files' names. */
export function siteOf(names: string[], { collection, locales }: { collection?: string; locales: string[] }): Site {
  const [first = ''] = /^[^/]+\//.exec(names[0] ?? '') ?? []
  const wrapper = names.every((name) => name.startsWith(first)) ? first : ''
  const isMachinery = (name: string): boolean =>
    MACHINERY.test((CONTENT_ROOT.exec(name)?.[0] ?? name).slice(wrapper.length))
  const hasContent = names.some((name) => CONTENT_ROOT.test(name) && !isMachinery(name))
  const isSite = hasContent || names.some((name) => JEKYLL_ROOT.test(name))
  const localeOf = (tag = ''): string | undefined => locales.find((each) => each.toLowerCase() === tag.toLowerCase())

  return {
    wrapper,
    whyNotPage(name) {
      const isContent = CONTENT_ROOT.test(name) || JEKYLL_ROOT.test(name)
      if (isSite && isMachinery(name)) return "It is part of the site's theme or templates."
      if (hasContent && !isContent) return 'It is outside the content folder.'
      return isSite && !isContent && PROJECT_NOTE.test(name) ? "It is one of the project's own notes." : null
    },
    placeOf(name) {
      const root = JEKYLL_ROOT.exec(name)?.[0] ?? CONTENT_ROOT.exec(name)?.[0] ?? wrapper
      const folders = name.slice(root.length).replace(MARKDOWN_FILE, '').split('/')
      const [, stem = '', suffix] = /^(.+?)(?:\.([\w-]+))?$/s.exec(folders.pop() ?? '') ?? []
      const locale = localeOf(suffix) ?? (localeOf(folders[0]) && localeOf(folders.shift()))
      const file = suffix && !localeOf(suffix) ? `${stem}.${suffix}` : stem
      const page = [root, ...folders, file].join('/')

      if (folders[0] === collection || POSTS_FOLDER.test(folders[0] ?? '')) folders.shift()
      // A page's own folder may be all that was given.
      const bundle = isSite ? '' : wrapper.slice(0, -1)
      const last = (/^_?index$/.test(file) && (folders.pop() ?? bundle)) || file.replace(/^_/, '')
      const [, day, slug = last] = DATED_NAME.exec(last) ?? []
      const isSection = file === '_index'
      const isDraft = DRAFTS_FOLDER.test(name) || (file.startsWith('_') && !isSection)
      return { folders, slug, day, locale, page, isDraft, isSection }
    },
  }
}
