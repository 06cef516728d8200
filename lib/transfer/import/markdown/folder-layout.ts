import { posix } from 'node:path'
import { quoted } from '@/lib/platform/words'
import { MARKDOWN_FILE } from '@/lib/transfer/import/file-kinds'

/** Where Hugo and Astro keep pages, and where Jekyll keeps posts. */
const CONTENT_ROOT = /^(?:.*?\/)??(?:content|src\/pages)\//
const JEKYLL_ROOT = /^(?:.*\/)?_(?:posts|drafts)\/(?:.*\/)?/

/** A theme's examples, and templates for new pages. */
const THEME_FOLDER = /(^|\/)(themes|archetypes|_includes|_layouts|vendor)\//
const PROJECT_NOTE = /(^|\/)(readme|licen[cs]e|changelog|contributing|code_of_conduct)\.\w+$/i

/** A first folder that only says "these are the posts", as the collection now does. */
const POSTS_FOLDER = /^(posts?|blog)$/

/** Astro and Hexo leave out a folder whose name starts with `_`, and so does Jekyll unless it is told otherwise. */
const HIDDEN_FOLDER = /(?:^|\/)(_(?!(?:posts|pages)\/)[^/]*|drafts?|private|hidden|unlisted|unpublished|trash)\//i

/** To Hugo, the other files in the folder of an `index.md` are parts of that page. Astro's are pages of their own. */
const BUNDLE = /(?<!src\/)\bcontent\/.+\/index(\.[\w-]+)?\.md$/
const OF_HUGO = /(^|\/)(_index\.md$|archetypes\/)/

const COMMON_FOLDER = /^(_?(posts?|drafts|pages)|blog|content|src)\/$/

const DATED_NAME = /^(\d{4}-\d\d?-\d\d?)-(.+)$/

/** What a file's name and folder say of its page. */
export interface FileLocation {
  /** The path without its last part. */
  folders: string[]
  slug: string
  /** The date in a Jekyll post's name. */
  day?: string
  /** The locale in `post.fr.md` or `content/fr/post.md`. */
  locale?: string
  /** The file's name without the locale, which its translations share. */
  page: string
  /** The file's name with any date, or its folder's name if it is an index. */
  name: string
  /** Why the file's name or folder kept it off its site. */
  whyDraft?: string
  isJekyll: boolean
  /** The `index.md` of a folder, whose other files may be parts of it. */
  isBundle: boolean
  /** Hugo's `_index.md`, which heads a list. */
  isSection: boolean
}

export interface FolderLayout {
  /** The folder that holds everything, with its slash, or nothing. */
  wrapper: string
  /** The wrapper, unless its name is one that any site has. */
  name: string
  /** Why a file is not one of the site's pages, or null if it is. */
  whyNotPage: (name: string) => string | null
  locate: (name: string) => FileLocation
}

/** Works out a site's layout from the names of its Markdown files. */
export function layoutOf(
  names: string[],
  { collection, locales }: { collection?: string; locales: string[] },
): FolderLayout {
  const [first = ''] = /^[^/]+\//.exec(names[0] ?? '') ?? []
  const wrapper = names.every((name) => name.startsWith(first)) ? first : ''
  const isInTheme = (name: string): boolean =>
    THEME_FOLDER.test((CONTENT_ROOT.exec(name)?.[0] ?? name).slice(wrapper.length))
  const hasContent = names.some((name) => CONTENT_ROOT.test(name) && !isInTheme(name))
  const isSite = hasContent || names.some((name) => JEKYLL_ROOT.test(name))
  const localeOf = (tag = ''): string | undefined => locales.find((each) => each.toLowerCase() === tag.toLowerCase())

  const isHugo = names.some((name) => OF_HUGO.test(name))
  const bundles = new Set(isHugo ? names.filter((name) => BUNDLE.test(name)).map((name) => posix.dirname(name)) : [])
  const isPost = (name: string): boolean => /(^|\/)_posts\//.test(name)
  // Hexo and others have `_posts` too, but with no dates in its files' names.
  const posts = names.filter(isPost)
  const datesPosts = posts.filter((name) => DATED_NAME.test(posix.basename(name))).length * 2 >= posts.length

  function whyDraft(name: string, file: string): string | undefined {
    const [, folder] = HIDDEN_FOLDER.exec(name) ?? []
    if (folder) return `It is in the folder ${quoted(folder)}.`
    if (/^[_#~]/.test(file) && file !== '_index') return `Its name starts with ${quoted(file.charAt(0))}.`
    if (datesPosts && isPost(name) && !DATED_NAME.test(file)) return 'Its name has no date, so Jekyll did not show it.'
    const bundle = bundles.size > 0 && foldersOf(name).find((each) => bundles.has(each))
    const isPart = bundle && (file !== 'index' || bundle !== posix.dirname(name))
    return isPart ? 'It is a part of the page in its folder, and had no address of its own.' : undefined
  }

  return {
    wrapper,
    name: COMMON_FOLDER.test(wrapper) ? '' : wrapper,
    whyNotPage(name) {
      const isContent = CONTENT_ROOT.test(name) || JEKYLL_ROOT.test(name)
      if (isSite && isInTheme(name)) return "It is part of the site's theme or templates."
      if (hasContent && !isContent) return 'It is outside the content folder.'
      return isSite && !isContent && PROJECT_NOTE.test(name) ? "It is one of the project's own notes." : null
    },
    locate(name) {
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
      const kind = { isSection, isBundle: BUNDLE.test(name), isJekyll: JEKYLL_ROOT.test(name) }
      return { folders, slug, day, locale, page, name: last, whyDraft: whyDraft(name, file), ...kind }
    },
  }
}

/** The folders that a file is in, from the nearest. */
export function foldersOf(name: string): string[] {
  const folders: string[] = []
  for (let inner = name; posix.dirname(inner) !== inner; inner = posix.dirname(inner))
    folders.push(posix.dirname(inner))
  return folders
}
