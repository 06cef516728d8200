import type { TestWorkspace } from './workspace'

export const FAR_AHEAD = '2038-06-11T04:00:00.000Z'

export interface Draft {
  id: string
  versionId: string
  path: string
  title: string
}

/** Drafts with these titles, in `posts` unless `fields` says otherwise. */
export async function write({ api }: TestWorkspace, titles: string[], fields = {}): Promise<Draft[]> {
  const documents = titles.map((title) => ({
    collection: 'posts',
    path: title.toLowerCase().replaceAll(' ', '-'),
    locales: { en: { title, body: 'The first text.' } },
    ...fields,
  }))
  return (await api.post('/documents/batch', { documents })).items
}

export async function schedule({ api }: TestWorkspace, drafts: Draft[], publishAt: string): Promise<void> {
  await api.post('/schedules/bulk', { ids: drafts.map(({ id }) => id), publishAt, backdate: true, dryRun: false })
}

export function revise(
  { api }: TestWorkspace,
  { id, versionId, title }: Draft,
  body = 'The second text.',
): Promise<Draft> {
  return api.put(`/documents/${id}`, { expectedVersionId: versionId, locales: { en: { title, body } } })
}

/** Every schedule as `title: state at instant`, earliest first. */
export async function pending({ api }: TestWorkspace): Promise<string[]> {
  const { items } = await api.get('/schedules?limit=500')
  return items.map(({ title, state, publishAt }: Record<string, string>) => `${title}: ${state} at ${publishAt}`)
}
