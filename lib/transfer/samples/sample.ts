import type { Status } from '@/lib/content/documents/status'
import type { Picture } from './draw-picture'

export type Step =
  | Exclude<Status, 'draft'>
  /** Schedules the publication, in days from today in the workspace's zone. A past day back-dates it. */
  | { inDays: number; at: string }
  /** Schedules the takedown, in days from today. */
  | { takedownInDays: number; at: string }
  /** Saves a version in which each key in the body is replaced by its value. */
  | { edit: Record<string, string> }

interface SampleText {
  title: string
  summary: string
  /** The body's paragraphs. */
  body: string[]
}

/** A document, and what an editor does with it after writing it. */
export interface Sample {
  collection: 'posts' | 'guides' | 'notices'
  path: string
  byline: string
  picture?: Picture
  set?: string
  locales: { en: SampleText; fr?: SampleText }
  steps: Step[]
}
