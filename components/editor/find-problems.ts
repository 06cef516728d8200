import { z } from 'zod'
import type { Content } from '@/lib/content/documents/content'
import { localesSchema, optionalFields, pathSchema } from '@/lib/content/documents/content-schema'

const schema = z.object({ locales: localesSchema, path: pathSchema, ...optionalFields })

export interface Problem {
  /** `path`, or `locales.en.title`. */
  field: string
  locale?: string
  message: string
}

/** What the server would refuse, found first so that each problem can be shown at its field. */
export function findProblems(content: Content, set: string): Problem[] {
  const issues = schema.safeParse({ ...content, set: set.trim() || null }).error?.issues ?? []
  return issues.map(({ path, message }) => ({ field: path.join('.'), locale: path[1]?.toString(), message }))
}
