import {
  classesOf,
  element,
  findElement,
  isElement,
  textIn,
  type Element,
  type HtmlNode,
} from '@/lib/transfer/import/html/tree'

type Card = (card: Element, notes: Set<string>) => HtmlNode[]

const part = (card: Element, name: string): Element | undefined =>
  findElement(card, (node) => classesOf(node).includes(name))

const inside = (card: Element, name: string): HtmlNode[] => part(card, name)?.children ?? []

const named = (card: Element, name: string): Element | undefined => findElement(card, (node) => node.name === name)

const wordsIn = (card: Element, name: string): string => inside(card, name).map(textIn).join('').trim()

function linkIn(card: Element, words: string): Element {
  const href = named(card, 'a')?.attributes.href
  return element('a', [words || (href ?? '')], { href })
}

const captioned = (card: Element, nodes: HtmlNode[]): HtmlNode[] => [
  element('figure', [...nodes, named(card, 'figcaption') ?? '']),
]

const CARDS = new Map<string, Card>(
  Object.entries({
    'kg-bookmark-card': (card) => {
      const lines = [
        linkIn(card, wordsIn(card, 'kg-bookmark-title')),
        element('br'),
        wordsIn(card, 'kg-bookmark-description'),
      ]
      return captioned(card, [element('blockquote', lines)])
    },
    'kg-callout-card': (card) => [
      element('blockquote', [wordsIn(card, 'kg-callout-emoji'), ' ', ...inside(card, 'kg-callout-text')]),
    ],
    'kg-toggle-card': (card) => [
      element('details', [
        element('summary', inside(card, 'kg-toggle-heading-text')),
        ...inside(card, 'kg-toggle-content'),
      ]),
    ],
    'kg-file-card': (card) => {
      const link = linkIn(card, wordsIn(card, 'kg-file-card-title') || wordsIn(card, 'kg-file-card-filename'))
      return [element('p', [link, element('br'), wordsIn(card, 'kg-file-card-caption')])]
    },
    'kg-audio-card': (card) => [
      element('figure', [named(card, 'audio') ?? '', element('figcaption', inside(card, 'kg-audio-title'))]),
    ],
    'kg-video-card': (card) => {
      // The player's own poster is a transparent spacer from another host.
      const poster = card.attributes['data-kg-custom-thumbnail'] || card.attributes['data-kg-thumbnail']
      const video = named(card, 'video')
      return captioned(card, video ? [{ ...video, attributes: { ...video.attributes, poster } }] : [])
    },
    'kg-signup-card': (_, notes) => {
      notes.add('A signup form was left out.')
      return []
    },
  } satisfies Record<string, Card>),
)

/** Turns into plain HTML those of Ghost's cards that do not read well without its styles and scripts. */
export function withPlainCards(nodes: HtmlNode[], notes: Set<string>): HtmlNode[] {
  return nodes.flatMap((node) => {
    if (!isElement(node)) return node
    const card = classesOf(node)
      .map((name) => CARDS.get(name))
      .find(Boolean)
    return card ? card(node, notes) : { ...node, children: withPlainCards(node.children, notes) }
  })
}
