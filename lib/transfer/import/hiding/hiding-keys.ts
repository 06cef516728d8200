import { anyOf, namesRestrictedAudience, wordsOf, yesOrNo } from './words'

/** Whether a value of a front matter key, or a calendar's cell, keeps its page from the public. */
export type HidingTest = (value: unknown) => boolean

const isPlain = (value: unknown): value is string | number | boolean => typeof value !== 'object'

const PUBLIC = /^(public|everyone|everybody|anyone|all|open|visible|listed|published|default|normal|free)$/

/** Keys that hide a page unless their value is plainly no. */
const HIDING = `drafts? entwurf brouillon borrador hidden unlisted private privat prive secret protected restricted
  confidential unpublished notpublished donotpublish nopublish wip workinprogress headless embargoed onhold
  (members?|subscribers?|staff|internal|paid)only paywall(ed)? encrypted noindex eleventyexcludefromcollections`

/** Keys that hide a page only with a plain yes, since they have other uses, such as `hide: [toc]`. */
const MAYBE_HIDING = `hide hold embargo internal premium paid locked gated encrypt disabled inactive archived deleted
  trashed cancell?ed exclude ignore skip (requires?)?(auth|login)(required)?`

/** Keys that hide a page unless their value is yes. */
const SHOWING = 'publish dgpublish public visible listed approved veroffentlichen freigegeben publier publicar'

/** Keys that hide a page only with a plain no, since they may also give a date or an address. */
const MAYBE_SHOWING = 'published live online active enabled show display render ready permalink sitemap'

/** The values of `state` or `stage` that mean a draft. Such a key may also name a place, or a theatre's stage. */
const UNFINISHED = new RegExp(`^${anyOf(String.raw`draft idea wip pending unpublished (in\s)?review in\sprogress`)}$`)

const TESTS: [RegExp, HidingTest][] = (
  [
    [HIDING, (value) => yesOrNo(value) !== false],
    [MAYBE_HIDING, (value) => yesOrNo(value) === true],
    [SHOWING, (value) => yesOrNo(value) !== true],
    [MAYBE_SHOWING, (value) => yesOrNo(value) === false],
    [
      'visibility privacy',
      (value) => yesOrNo(value) !== true && !(isPlain(value) && PUBLIC.test(wordsOf(String(value)))),
    ],
    ['access(level)? audience tiers?', (value) => [value].flat().some((each) => namesRestrictedAudience(String(each)))],
    [
      'state stage workflow',
      (value) => typeof value === 'string' && (UNFINISHED.test(wordsOf(value)) || namesRestrictedAudience(value)),
    ],
    ['robots', (value) => /noindex|none/i.test(JSON.stringify(value))],
  ] satisfies [string, HidingTest][]
).map(([names, hides]) => [new RegExp(`^(?:is)?${anyOf(names)}$`), hides])

/** The test for the values of a key or a header, if its name bears on whether the page is shown. */
export function hidingTestFor(name: string): HidingTest | undefined {
  const key = wordsOf(name).replaceAll(' ', '')
  return TESTS.find(([names]) => names.test(key))?.[1]
}
