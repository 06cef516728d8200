import { posix } from 'node:path'
import { yesOrNo } from '@/lib/transfer/import/hiding/words'
import { foldersOf, type FileLocation } from './folder-layout'
import type { MarkdownFile } from './front-matter'
import { whyHidden } from './why-hidden'

/** Obsidian Publish, Quartz and the like can be set to show only the notes that ask for it. */
const OPT_IN_KEYS = ['publish', 'dg-publish']

const HOME = /(^|\/)content\/_index\.[^/]+$/

/** Finds the files that other files of the site hide. Call `read` or `failed` for every file before `whyDraft`. */
export class InheritedHiding {
  private readonly folders = new Map<string, string>()
  private readonly optedIn = new Set<string>()

  /** Hugo hands a section's `cascade` down to every page in it, and a draft section or bundle takes its files along. */
  read(name: string, { isSection, isBundle }: FileLocation, { keys }: MarkdownFile): void {
    const { cascade, draft } = Object.fromEntries(
      Object.entries(keys ?? {}).map(([key, it]) => [key.toLowerCase(), it]),
    )
    const hidesAll = (isBundle && whyHidden(keys)) || (isSection && !HOME.test(name) && yesOrNo(draft))
    if (hidesAll || [cascade].flat().some(whyHidden)) {
      this.folders.set(posix.dirname(name), 'Its section is hidden, or is marked as a draft.')
    }
    if (OPT_IN_KEYS.some((key) => yesOrNo(keys?.[key]))) this.optedIn.add(name)
  }

  failed(name: string, { isSection, isBundle }: FileLocation): void {
    if (isSection || isBundle)
      this.folders.set(posix.dirname(name), `Its section may be hidden: ${name} cannot be read.`)
  }

  whyDraft(name: string): string | undefined {
    if (this.optedIn.size > 0 && !this.optedIn.has(name))
      return 'Other files say “publish: true”, and this one does not.'
    return this.folders.size > 0
      ? foldersOf(name)
          .map((folder) => this.folders.get(folder))
          .find(Boolean)
      : undefined
  }
}
