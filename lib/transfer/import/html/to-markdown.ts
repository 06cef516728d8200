import { blocksOf } from './blocks'
import { tidy, type Tidying } from './tidy'
import type { HtmlNode } from './tree'
import { writeMarkdown } from './write-markdown'

/**
 * Markdown that renders as the HTML did. For a 4 kB post, turndown took 1.2 ms and node-html-markdown 0.4 ms, but both
 * turn `&lt;script&gt;` into a tag, and the second took 15 s for 1 MB. hast-util-to-mdast is faithful, and took 4 ms.
 */
export function toMarkdown(nodes: HtmlNode[], tidying: Tidying = { notes: new Set() }): string {
  return writeMarkdown(blocksOf(tidy(nodes, tidying)))
}
