import { hash } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { forCaller } from '@/lib/platform/db/pool/caller'
import { shareWork } from '@/lib/platform/db/share-queries'
import { LIMITS } from '@/lib/platform/limits'
import { isRefusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { nothingPublished, withReadHook, type HostedSite } from '@/lib/reading/site/hosted-site'
import { renderAsStream, renderWhole, resourceOf, type Answer, type Encodings, type Resource } from './answer'
import { watchSites, type SiteState } from './watch-sites'

/** What an entry costs beside its key or its body. */
const ENTRY_BYTES = 1_500

const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i

/**
 * A cache may keep an answer but must ask before each use, so that none stands between a commit and a reader. There is
 * no Last-Modified, which could not express a takedown or two changes in one second.
 */
const CHECKED_EACH_TIME = { 'Cache-Control': 'no-cache' }

/** In lower case, as a `Response` gives its own, so that it is never there twice. */
const NO_SNIFFING = { 'x-content-type-options': 'nosniff' }

/** A public address, and how to answer it. */
export interface Address {
  /** The path, and as much of the query as the answer depends on. */
  key: string
  /** The slug of the workspace that it belongs to, or how to find that. */
  workspace: string | ((runtime: Runtime) => Promise<string | undefined>)
  /** Gives what is there, or throws a `Refusal`. */
  find: (site: HostedSite) => Promise<Resource>
  /** The response to an error. */
  explain: (error: unknown, site?: HostedSite) => Response
}

export interface Reader {
  ifNoneMatch: string | null | undefined
  acceptEncoding: string | null | undefined
  /** Gives a signal that aborts if the reader leaves. It is asked for only when there is work to drop. */
  gone: () => AbortSignal
}

/** Which answer an address had under a stamp. */
interface Known {
  address: Address
  slug: string
  stamp: string | null
  /** The digest of the answer's inputs, under which it is kept. */
  tag: string
  /** The answer to a reader who has it already. Only a 200 has one. */
  unchanged?: Answer
  reads: number
}

type Found = Resource & Pick<Known, 'tag' | 'unchanged'>

/**
 * Answers readers from memory, and never with anything older than their request.
 *
 * An answer is kept under the digest of its inputs, which is also its ETag. An address is remembered to have that
 * answer only for as long as its site's stamp stays the same. After a change it is looked up again, but rendered again
 * only if its inputs differ. So an answer can be made ahead of a slot: nothing leads to it until its inputs are live.
 */
export class AnswerCache {
  private readonly stateOf: (slug: string) => Promise<SiteState>
  private readonly known = new LRUCache<string, Known>({
    maxSize: LIMITS.keptAddressesBytes,
    sizeCalculation: (_, key) => 3 * key.length + ENTRY_BYTES,
  })
  private readonly kept = new LRUCache<string, Encodings | 'too large'>({
    maxSize: LIMITS.keptAnswersBytes,
    sizeCalculation: (kept) => (kept === 'too large' ? 0 : kept.bytes) + ENTRY_BYTES,
  })
  private readonly findOnce = shareWork<Found>()
  private readonly makeOnce = shareWork<Encodings | 'too large'>()

  /** `release` differs whenever the code that renders does. */
  constructor(
    readonly runtime: Runtime,
    private readonly release: string,
  ) {
    this.stateOf = watchSites(runtime)
  }

  /** Never throws, since a failure is an answer too. */
  async answer(address: Address, reader: Reader): Promise<Answer> {
    try {
      const slug = typeof address.workspace === 'string' ? address.workspace : this.known.peek(address.key)?.slug
      const state = slug === undefined ? undefined : await this.stateOf(slug)
      const known = this.known.get(address.key)
      if (known) known.reads += 1
      const remembered = known && known.stamp === state?.stamp && this.recall(known, reader)
      return remembered || (await forCaller(reader.gone(), () => this.answerAfresh(address, reader, slug, state)))
    } catch (error) {
      const response = address.explain(error)
      const { status, headers } = response
      return {
        status,
        headers: { ...Object.fromEntries(headers), ...NO_SNIFFING },
        body: new Uint8Array(await response.arrayBuffer()),
      }
    }
  }

  /** Answers with a resource that belongs to no workspace, and so needs no query. */
  answerWith(resource: Resource, reader: Reader): Promise<Answer> {
    return this.send(this.tag(resource), reader)
  }

  /** Makes and keeps the answer that an address has on a site that is yet to come. */
  async prepare(address: Address, site: HostedSite): Promise<void> {
    await this.make(await this.find(address, site))
  }

  /** The addresses that are remembered, with the slugs of their workspaces, the most read first. */
  mostRead(): Pick<Known, 'address' | 'slug'>[] {
    return [...this.known.values()].sort((a, b) => b.reads - a.reads)
  }

  private recall({ tag, unchanged }: Pick<Known, 'tag' | 'unchanged'>, reader: Reader): Answer | undefined {
    if (unchanged && (reader.ifNoneMatch === '*' || reader.ifNoneMatch?.includes(`"${tag}"`))) return unchanged
    const kept = this.kept.get(tag)
    return typeof kept === 'object' ? chooseEncoding(kept, reader) : undefined
  }

  private async answerAfresh(
    address: Address,
    reader: Reader,
    asked?: string,
    stateOfAsked?: SiteState,
  ): Promise<Answer> {
    const { key, workspace } = address
    const slug = typeof workspace === 'string' ? workspace : await workspace(this.runtime)
    const state = slug === undefined ? undefined : slug === asked ? stateOfAsked : await this.stateOf(slug)
    const live = await state?.open()
    const site = live && (await withReadHook(live))

    // What `beforeRead` says holds for one request, so that request alone may use what it finds.
    const isShared = slug !== undefined && state !== undefined && !site?.readHook
    const find = (): Promise<Found> => this.find(address, site)
    const found = await (isShared ? this.findOnce(`${state.stamp} ${key}`, find) : find())
    if (isShared) {
      const reads = this.known.peek(key)?.reads ?? 1
      this.known.set(key, { address, slug, stamp: state.stamp, tag: found.tag, unchanged: found.unchanged, reads })
    }

    return this.send(found, reader)
  }

  private async send(found: Found, reader: Reader): Promise<Answer> {
    const remembered = this.recall(found, reader)
    if (remembered) return remembered
    const made = await this.make(found)
    return made === 'too large' ? renderAsStream(found, takesGzip(reader)) : chooseEncoding(made, reader)
  }

  /** Throws unless the address has an answer that holds until the site changes. */
  private async find(address: Address, site: HostedSite | undefined): Promise<Found> {
    try {
      if (!site) throw nothingPublished()
      return this.tag(await address.find(site))
    } catch (error) {
      if (!isRefusal(error)) throw error
      return this.tag(await resourceOf(address.explain(error, site)))
    }
  }

  private tag(resource: Resource): Found {
    const { status = 200, inputs } = resource
    const tag = hash('sha256', JSON.stringify([this.release, status, resource.headers, inputs]), 'base64url').slice(
      0,
      27,
    )
    const varying = { ...resource.headers, ...NO_SNIFFING, Vary: 'Accept-Encoding' }
    if (status !== 200) return { ...resource, headers: varying, tag }
    // The ETag is weak, because both encodings share it.
    const headers = { ...CHECKED_EACH_TIME, ...varying, ETag: `W/"${tag}"` }
    return { ...resource, headers, tag, unchanged: { status: 304, headers, body: null } }
  }

  private async make(found: Found): Promise<Encodings | 'too large'> {
    const makeAndKeep = async (): Promise<Encodings | 'too large'> => {
      const made = (await renderWhole(found)) ?? 'too large'
      this.kept.set(found.tag, made)
      return made
    }
    return this.kept.get(found.tag) ?? this.makeOnce(found.tag, makeAndKeep)
  }
}

function takesGzip({ acceptEncoding }: Reader): boolean {
  return TAKES_GZIP.test(acceptEncoding ?? '')
}

function chooseEncoding({ plain, gzipped }: Encodings, reader: Reader): Answer {
  return takesGzip(reader) ? gzipped : plain
}
