import { quoted } from '@/lib/platform/words'
import { anyOf, suggestsGating, wordsOf } from '@/lib/transfer/import/hiding/words'

const BLOCK = /<!--\s+wp:([a-z][\w/-]{0,100})([^<>]*)>/g

/** WordPress's own switch, Block Visibility's rules, and the settings that other plugins give to every block. */
const GATED_SETTING =
  /"blockVisibility":\s*false|"controlSets":\s*\[\s*\{|"(?:hideBlock|(?:is)?hidden|visibilityBlockEnabled|contentControls|\w{0,30}(?:restrict|logged_?in|logged_?out|conditions|memberful|mepr)\w{0,30})":\s*(?:true|[1-9]|"[^"]|[[{]\s*[^\]}])|"loggedout":\s*false/i

const SHORTCODE = /(?<!\[)\[(\/?)([a-z][\w-]{0,50})(\s[^[\]]*|\/)?\]/gi

/** Who may see a shortcode's content, or a page builder's switch that turns it off. */
const GATED_ATTRIBUTE =
  /\s(?:roles?|levels?|capabilit\w+|membership\w*|plans?)=|\sdisable(?:d|_element)=["']?(?:on|yes)/i

/** The names of blocks and shortcodes that hide all that follows them, with no closing tag. */
const HIDES_THE_REST = /paywall|restrict|members?[_-]?only/i

/** Shortcodes that only lay out or decorate what they enclose: WordPress's own, page builders', and the usual names. */
const LAYOUT = new RegExp(
  String.raw`^${anyOf('vc et fusion av su cs')} |\b` +
    anyOf(`caption embed audio video gallery playlist code sourcecode latex row cols? columns? section container half third
      fourth box note alert callout button link quote blockquote pullquote dropcap highlight tabs? accordion toggle list table
      heading title center slider slide ref footnote tooltip youtube vimeo`) +
    String.raw`\b`,
)

/** Why some of a post's content may not have been for everyone. A plugin's shortcode can do anything with what it encloses. */
export function whyContentGated(html: string): string | undefined {
  for (const [, name = '', settings = ''] of html.matchAll(BLOCK)) {
    if (GATED_SETTING.test(settings)) return 'One of its blocks is hidden in WordPress, and readers would see it here.'
    if (name.includes('/') && suggestsGating(name) && (HIDES_THE_REST.test(name) || !settings.endsWith('/--')))
      return partIn(name)
  }

  const opened = new Map<string, boolean>()
  for (const [, closes, name = '', attributes = ''] of html.matchAll(SHORTCODE)) {
    const key = name.toLowerCase()
    if (!closes) opened.set(key, opened.get(key) === true || GATED_ATTRIBUTE.test(attributes))
    const encloses = closes && opened.has(key)
    if (
      HIDES_THE_REST.test(name) ||
      (encloses && (opened.get(key) || suggestsGating(name) || !LAYOUT.test(wordsOf(name))))
    ) {
      return partIn(`[${name}]`)
    }
  }
  return undefined
}

function partIn(name: string): string {
  return `It has ${quoted(name)}, which may have hidden part of it in WordPress. Readers would see all of it here.`
}
