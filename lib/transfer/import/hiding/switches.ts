import { answerOf, anyOf, namesFewReaders, wordsOf } from './words'

/** Whether a value of a front matter key, or a calendar's cell, keeps its page from the public. */
export type Switch = (value: unknown) => boolean

const isPlain = (value: unknown): value is string | number | boolean => typeof value !== 'object'

const PUBLIC = /^(public|everyone|everybody|anyone|all|open|visible|listed|published|default|normal|free)$/

/** Yes hides the page, and so does anything that is not plainly no. */
const HIDING = `drafts? entwurf brouillon borrador hidden unlisted private privat prive secret protected restricted
  confidential unpublished notpublished donotpublish nopublish wip workinprogress headless embargoed onhold
  (members?|subscribers?|staff|internal|paid)only paywall(ed)? encrypted noindex eleventyexcludefromcollections`

/** These have other uses, such as `hide: [toc]`, so only a plain yes counts. */
const MAYBE_HIDING = `hide hold embargo internal premium paid locked gated encrypt disabled inactive archived deleted
  trashed cancell?ed exclude ignore skip (requires?)?(auth|login)(required)?`

/** Anything but yes hides the page. */
const SHOWING = 'publish dgpublish public visible listed approved veroffentlichen freigegeben publier publicar'

/** These also hold dates and addresses, so only a plain no counts. */
const MAYBE_SHOWING = 'published live online active enabled show display render ready permalink sitemap'

/** Under a key that may also hold a place or a theatre's stage. */
const UNFINISHED = new RegExp(`^${anyOf(String.raw`draft idea wip pending unpublished (in\s)?review in\sprogress`)}$`)

const SWITCHES: [RegExp, Switch][] = (
  [
    [HIDING, (value) => answerOf(value) !== false],
    [MAYBE_HIDING, (value) => answerOf(value) === true],
    [SHOWING, (value) => answerOf(value) !== true],
    [MAYBE_SHOWING, (value) => answerOf(value) === false],
    [
      'visibility privacy',
      (value) => answerOf(value) !== true && !(isPlain(value) && PUBLIC.test(wordsOf(String(value)))),
    ],
    ['access(level)? audience tiers?', (value) => [value].flat().some((each) => namesFewReaders(String(each)))],
    [
      'state stage workflow',
      (value) => typeof value === 'string' && (UNFINISHED.test(wordsOf(value)) || namesFewReaders(value)),
    ],
    ['robots', (value) => /noindex|none/i.test(JSON.stringify(value))],
  ] satisfies [string, Switch][]
).map(([names, hides]) => [new RegExp(`^(?:is)?${anyOf(names)}$`), hides])

/** What a key or a header means for whether its page is shown, if anything. */
export function switchNamed(name: string): Switch | undefined {
  const key = wordsOf(name).replaceAll(' ', '')
  return SWITCHES.find(([names]) => names.test(key))?.[1]
}
