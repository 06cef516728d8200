/** Deliverables for the calendar. `about` is the path of the sample that one is linked to. */
export const SAMPLE_PLANS: { title: string; inDays: number; about?: string }[] = [
  { title: 'Check the mulberry’s age', inDays: 1, about: 'the-old-mulberry' },
  { title: 'Photograph the glasshouse', inDays: 3 },
  { title: 'Finish the moth count', inDays: 5, about: 'counting-moths' },
  { title: 'Members’ newsletter', inDays: 9 },
]
