import type { History, Observations } from '../record'
import { nothingGoesBack } from './backwards'
import { everyEventDelivered } from './delivered'
import { nothingDoubled } from './doubled'
import { nothingEarly } from './early'
import { enoughHappened } from './enough'
import { nothingLost } from './lost'
import { nothingPartial } from './partial'
import { noReleaseInPart, nothingOverUnseen } from './releases'
import { instancesHeldUp } from './served'
import { nothingStale } from './stale'
import { nothingStuck } from './stuck'
import { nothingUnreviewed } from './unreviewed'

/** The soak's checks. Each is a pure function that gives one sentence of evidence for each violation. */
export const CHECKS = {
  'Nothing early': nothingEarly,
  'Nothing unreviewed': nothingUnreviewed,
  'Nothing doubled': nothingDoubled,
  'Nothing partial': nothingPartial,
  'No release in part': noReleaseInPart,
  'Nothing over a version unseen': nothingOverUnseen,
  'Nothing lost': nothingLost,
  'Nothing stale': nothingStale,
  'No answer goes back in time': nothingGoesBack,
  'Nothing stuck': nothingStuck,
  'Every event delivered': everyEventDelivered,
  'Instances held up': instancesHeldUp,
  'Enough happened': enoughHappened,
} satisfies Record<string, (record: Observations, history: History) => string[]>
