import { describe, expect, it, vi } from 'vitest'
import { cloudflareBuildSchema, type CloudflareBuild } from '@/lib/platform/config/site-config'
import { startCloudflare, type CloudflareStandIn, type Route } from '@/test/cloudflare'
import { cloudflareDriver } from './cloudflare-driver'
import { BuiltSiteError } from './driver'

const COMMIT = '1'.repeat(40)
const BRANCH = 'presstime/news/0001'
const SIDE_TRIGGER = { trigger_uuid: 'side', branch_includes: ['*'], deploy_command: 'wrangler versions upload' }

vi.setConfig({ maxConcurrency: 30 })

function setUp(cloudflare: CloudflareStandIn, options: Partial<CloudflareBuild> = {}) {
  const driver = cloudflareDriver({ ...cloudflare.options, ...options })
  const stop = new AbortController()
  const texts: string[] = []
  const count = (route: Route) => cloudflare.requests.filter((request) => request === route).length
  return {
    cloudflare,
    driver,
    stop,
    count,
    asked: (route: Route) => vi.waitUntil(() => count(route) > 0, { timeout: 30_000, interval: 5 }),
    log: () => texts.join(''),
    requirePrivate: () => driver.requirePrivate!(stop.signal),
    build: () =>
      driver.build({
        name: '0001',
        commit: COMMIT,
        branch: BRANCH,
        checkout: () => Promise.reject(new Error('Cloudflare clones the repository itself.')),
        log: (text) => void texts.push(text),
        signal: stop.signal,
      }),
  }
}

function promise(name: string, body: (site: ReturnType<typeof setUp>) => Promise<void>) {
  it.concurrent(name, async ({ onTestFinished }) => {
    const cloudflare = await startCloudflare()
    onTestFinished(() => cloudflare.close())
    await body(setUp(cloudflare))
  })
}

describe.concurrent('building', () => {
  promise('uploads the commit without serving it, and keeps the whole log', async ({ cloudflare, build, log }) => {
    const version = await build()
    expect(cloudflare.builds).toMatchObject([{ commit: COMMIT, branch: BRANCH, version }])
    expect(cloudflare.active()).toBeUndefined()
    expect(log()).toContain(`Cloning the repository\nBuilding ${COMMIT}\nWorker Version ID: ${version}\n`)
  })

  promise('finds its finished build behind newer versions', async ({ cloudflare, build }) => {
    const version = await build()
    for (let other = 0; other < 25; other++) cloudflare.push(`other-${other}`, 'main')
    const next = setUp(cloudflare)
    expect(await next.build()).toBe(version)
    expect(next.count('start')).toBe(1)
    expect(next.log()).toContain(version)
  })

  promise(
    'stops when told, and the next instance adopts the build',
    async ({ cloudflare, build, asked, stop, log }) => {
      cloudflare.hold()
      const first = build()
      await asked('build')
      stop.abort(new Error('Time is up'))
      await expect(first).rejects.toBe(stop.signal.reason)
      expect(log()).toContain(`Building ${COMMIT}`)

      cloudflare.requests.length = 0
      const second = setUp(cloudflare).build()
      await asked('build')
      cloudflare.release()
      const version = await second
      expect(cloudflare.builds).toMatchObject([{ version }])
    },
  )

  promise('adopts the build of a push that Cloudflare hears of late', async ({ cloudflare, build, asked, count }) => {
    cloudflare.triggers.push(SIDE_TRIGGER)
    const building = build()
    await asked('builds')
    const pushed = cloudflare.push(COMMIT, BRANCH)
    expect(await building).toBe(pushed.version)
    expect(count('start')).toBe(0)
  })

  promise('uses the trigger for side branches when the push started nothing', async ({ cloudflare, build }) => {
    cloudflare.triggers.push(SIDE_TRIGGER)
    await build()
    expect(cloudflare.builds).toMatchObject([{ command: SIDE_TRIGGER.deploy_command }])
  })

  promise("does not adopt a Preview's build", async ({ cloudflare, build, asked }) => {
    cloudflare.hold()
    cloudflare.push(COMMIT, BRANCH, 'npx wrangler preview')
    const building = build()
    await asked('start')
    cloudflare.release()
    expect(await building).toBe(cloudflare.builds[1]?.version)
  })

  for (const outcome of ['fail', 'skipped', 'cancelled', 'terminated'] as const) {
    promise(`reports "${outcome}" with its log, and builds anew next time`, async ({ cloudflare, build, log }) => {
      cloudflare.endNext(outcome)
      await expect(build()).rejects.toThrow(`the outcome "${outcome}"`)
      expect(log()).toContain(`Build ended: ${outcome}`)
      expect(await build()).toBe(cloudflare.builds[1]?.version)
    })
  }

  promise("fails if nothing was uploaded, and takes no other build's version", async ({ cloudflare, build }) => {
    cloudflare.push('other', 'main')
    cloudflare.endNext('no-version')
    await expect(build()).rejects.toThrow('succeeded but uploaded no version')
  })

  promise('builds anew after a success that left no version', async ({ cloudflare, build }) => {
    cloudflare.endNext('no-version')
    cloudflare.push(COMMIT, BRANCH)
    expect(await build()).toBe(cloudflare.builds[1]?.version)
  })

  promise('builds once when the answer to its request is lost', async ({ cloudflare, build }) => {
    cloudflare.fail('start', 'lose-answer')
    const version = await build()
    expect(cloudflare.builds).toMatchObject([{ version }])
  })

  promise('asks again when its request never arrived', async ({ cloudflare, build }) => {
    cloudflare.endNext('fail')
    cloudflare.push(COMMIT, BRANCH)
    cloudflare.fail('start', 'drop')
    const version = await build()
    expect(cloudflare.builds).toMatchObject([{ outcome: 'fail' }, { version }])
  })

  promise('rides out a rate limit, an error page and a cut connection', async ({ cloudflare, build }) => {
    cloudflare.rateLimit('start')
    cloudflare.fail('build', { status: 502 })
    cloudflare.fail('versions', 'drop')
    const version = await build()
    expect(cloudflare.builds).toMatchObject([{ version }])
  })

  promise('can be stopped while it waits out a rate limit', async ({ cloudflare, build, asked, stop, count }) => {
    cloudflare.rateLimit('builds', 300)
    const building = build()
    await asked('builds')
    stop.abort(new Error('Stopping'))
    await expect(building).rejects.toBe(stop.signal.reason)
    expect(count('builds')).toBe(1)
  })

  promise('succeeds without a log, and says why there is none', async ({ cloudflare, build, log }) => {
    cloudflare.fail('logs', { status: 404, code: 12000, message: 'Not found' })
    expect(await build()).toBe(cloudflare.builds[0]?.version)
    expect(log()).toContain('Not found [12000]')
  })
})

describe.concurrent('activating', () => {
  promise('takes one request, from any instance', async ({ cloudflare, driver }) => {
    const { version = '' } = cloudflare.push(COMMIT, BRANCH)
    await driver.activate(version)
    expect(cloudflare.active()?.commit).toBe(COMMIT)
    expect(cloudflare.requests).toEqual(['deploy'])
  })

  promise('rides out a short rate limit and a lost answer', async ({ cloudflare, driver }) => {
    const { version = '' } = cloudflare.push(COMMIT, BRANCH)
    cloudflare.rateLimit('deploy')
    cloudflare.fail('deploy', 'lose-answer')
    await driver.activate(version)
    expect(cloudflare.active()?.version).toBe(version)
  })

  promise('fails during a long rate limit, and sends nothing more', async ({ cloudflare, driver, count }) => {
    cloudflare.rateLimit('deploy', 300)
    await expect(driver.activate('any')).rejects.toThrow('rate limit holds')
    await expect(driver.activate('any')).rejects.toThrow('rate limit holds')
    expect(count('deploy')).toBe(1)
  })

  promise('gives up on a lasting outage', async ({ cloudflare, driver, count }) => {
    cloudflare.fail('deploy', { status: 503 }, 10)
    await expect(driver.activate('any')).rejects.toBeInstanceOf(BuiltSiteError)
    expect(count('deploy')).toBe(4)
  })
})

describe.concurrent('a wrong set-up', () => {
  promise("is reported in Cloudflare's words, with no retry", async ({ cloudflare, count }) => {
    await expect(setUp(cloudflare, { apiToken: 'revoked' }).build()).rejects.toThrow(
      new BuiltSiteError('Cloudflare could not list the Workers: Authentication error [10000] (HTTP 403).'),
    )
    expect(count('scripts')).toBe(1)
  })

  promise('never shows the token', async ({ cloudflare, driver, build, log }) => {
    const { apiToken } = cloudflare.options
    cloudflare.fail('deploy', { status: 400, message: `Bad token ${apiToken}` })
    await expect(driver.activate('any')).rejects.toThrow('Bad token [token] (')
    cloudflare.push(COMMIT, BRANCH).log.push(`TOKEN=${apiToken}`)
    await build()
    expect(log()).toContain('TOKEN=[token]\n')
  })

  promise('names a Worker that is missing or not connected', async ({ cloudflare, build }) => {
    await expect(setUp(cloudflare, { worker: 'typo' }).build()).rejects.toThrow('no Worker named typo')
    cloudflare.triggers.length = 0
    await expect(build()).rejects.toThrow('no build trigger')
  })

  for (const [command, branch, reason] of [
    ['npx wrangler deploy', 'main', 'deploys by itself'],
    ['wrangler versions upload && wrangler versions deploy', '*', 'deploys by itself'],
    ['npx wrangler preview', '*', 'uploads no version'],
  ] as const) {
    promise(
      `builds nothing while the trigger for ${branch} runs ${command}`,
      async ({ cloudflare, build, requirePrivate }) => {
        cloudflare.triggers.push({ trigger_uuid: 'wrong', branch_includes: [branch], deploy_command: command })
        await expect(requirePrivate()).rejects.toThrow(reason)
        await expect(build()).rejects.toThrow(reason)
        expect(cloudflare.builds).toEqual([])
      },
    )
  }

  promise('takes Version URLs that are behind Access, and no silence about them', async (site) => {
    site.cloudflare.subdomain.previews_enabled = true
    await setUp(site.cloudflare, { versionUrlsBehindAccess: true }).requirePrivate()
    expect(site.count('subdomain')).toBe(0)
    site.cloudflare.fail('subdomain', { status: 403, message: 'Forbidden' })
    await expect(site.requirePrivate()).rejects.toThrow('could not say whether Version URLs are on')
  })

  it('is refused by the config schema where it can tell', () => {
    const least = { driver: 'cloudflare', accountId: 'account', apiToken: 'token', worker: 'site' }
    expect(cloudflareBuildSchema.parse(least).apiUrl).toBe('https://api.cloudflare.com/client/v4')
    for (const wrong of [{ apiToken: 'token\n' }, { apiToken: undefined }, { apiUrl: 'nowhere' }, { zone: 'a' }]) {
      expect(cloudflareBuildSchema.safeParse({ ...least, ...wrong }).success).toBe(false)
    }
  })
})
