/** All times are milliseconds of this machine's clock, which the database shares. */
export interface Span {
  sent: number
  answered: number
}

/** A version, with the text that an editor sent or a reader got. */
export interface Page {
  documentId: string
  versionId: string
  text: string
}

/** One change that an editor asked for. `arm` stands for scheduling, rescheduling and confirming. */
export interface Call extends Span {
  kind: 'save' | 'arm' | 'cancel' | 'publish' | 'unpublish' | 'takedown'
  name: string
  /** `lost` is no answer, or a 5xx: the change may or may not have been made. */
  outcome: 'done' | 'refused' | 'lost'
  /** The pages that the call changed, without any skipped. An unacknowledged save has an empty `versionId`. */
  pages: Page[]
  /** The slot that the call named or, for a cancel, meant to stop. */
  at?: number
  /** The version whose schedule a save's answer showed as still pending. */
  stopped?: string
}

/** A collection's whole list, as one instance served it. */
export interface Read extends Span {
  collection: string
  pages: Page[]
}

/** A call that armed a release, or may have, with the items that its author had just been shown. */
export interface Authorization {
  releaseId: string
  at: number
  items: { documentId: string; versionId: string; previousVersionId: string | null }[]
}

/** What an audit row and its webhook event have in common. */
export interface Event {
  workspace: string
  action: string
  at: number
  documentId: string | null
  versionId: string | null
  deploymentId: string | null
}

interface Delivery extends Event {
  id: string
  arrived: number
  verified: boolean
}

export const FAULT_KINDS = ['SIGKILL', 'SIGTERM', 'SIGSTOP', 'database crash', 'receiver outage'] as const

export interface Fault {
  kind: (typeof FAULT_KINDS)[number]
  /** The address of the instance that the fault struck, if it struck one. */
  url?: string
  from: number
  to: number
}

/** What editors were told, readers saw and the receiver got. None of it is read from the database. */
export interface Observations {
  /** The ids of each collection's documents. */
  collections: Record<string, string[]>
  calls: Call[]
  /** Of the one collection whose pages go out only in releases, which `collections` and `calls` leave out. */
  authorizations: Authorization[]
  reads: Read[]
  deliveries: Delivery[]
  faults: Fault[]
  /** Each answer with a status of 500 or more. */
  errors: { status: number; request: string; at: number; body: string }[]
  /** An instance that ended by itself, stopped badly or did not recover. */
  incidents: string[]
}

/** What the database holds at the end. */
export interface History {
  versions: (Page & { number: number })[]
  audit: Event[]
  live: Omit<Page, 'text'>[]
  armed: string[]
  /** Each page that a release put live. */
  released: (Authorization['items'][number] & { releaseId: string; deploymentId: string; at: number })[]
  /** The time from each version's slot to its commit, by the database's clock. */
  commits: { versionId: string; lateMs: number }[]
}

export interface Run extends Observations {
  seed: number
  minutes: number
  cores: number
  /** The machine's load average, every five seconds. */
  loads: number[]
  drain: { ms: number; replayed: number }
  history: History
}

/** The collection whose pages go out only in releases. Every release has all of them. */
export const LAUNCHES = 'launches'

export function emptyRecord(): Observations {
  return {
    collections: {},
    calls: [],
    authorizations: [],
    reads: [],
    deliveries: [],
    faults: [],
    errors: [],
    incidents: [],
  }
}

export function textOf({ title, body }: { title: string; body: string }): string {
  return `${title}\n${body}`
}
