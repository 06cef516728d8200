import { z } from 'zod'

export const cloudflareBuildSchema = z.strictObject({
  /** `'cloudflare'`. */
  driver: z.literal('cloudflare'),
  /** The account that owns the Worker. */
  accountId: z.string().min(1),
  /** A token that may edit Workers Builds' configuration and Workers' scripts. */
  apiToken: z.string().regex(/^[!-~]+$/, 'must be a token, with no spaces or line breaks'),
  /** The Worker's name. */
  worker: z.string().min(1),
  /** Builds ahead although the Worker's Version URLs are on, since Cloudflare Access guards them. */
  versionUrlsBehindAccess: z.boolean().default(false),
  /** Where the API is. */
  apiUrl: z.url({ protocol: /^https?$/ }).default('https://api.cloudflare.com/client/v4'),
  /** How long to wait for a build. Cloudflare lets one run for 20 minutes, and it may be queued first. */
  timeoutSeconds: z.number().positive().default(1500),
})

export type CloudflareBuild = z.output<typeof cloudflareBuildSchema>
