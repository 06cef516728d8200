import { z } from 'zod'

export const cloudflareBuildSchema = z.strictObject({
  driver: z.literal('cloudflare'),
  accountId: z.string().min(1),
  apiToken: z.string().regex(/^[!-~]+$/, 'must be a token, with no spaces or line breaks'),
  /** The Worker's name. */
  worker: z.string().min(1),
  versionUrlsBehindAccess: z.boolean().default(false),
  apiUrl: z.url({ protocol: /^https?$/ }).default('https://api.cloudflare.com/client/v4'),
  /** Cloudflare lets a build run for 20 minutes, and it may be queued first. */
  timeoutSeconds: z.number().positive().default(1500),
})

export type CloudflareBuild = z.output<typeof cloudflareBuildSchema>
