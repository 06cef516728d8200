import type { Sample } from './sample'

const GUIDE = { collection: 'guides', byline: 'The visitor desk' } as const
const NOTICE = { collection: 'notices', byline: 'The visitor desk' } as const

/** A set that is approved and not scheduled, so that a new user has one to schedule. */
const READY_SET = { set: 'Glasshouse opening', steps: ['approved'] } satisfies Partial<Sample>

export const SAMPLE_PAGES: Sample[] = [
  {
    ...NOTICE,
    path: 'north-gate-closed',
    locales: {
      en: {
        title: 'The north gate is closed for repairs',
        summary: 'Please use the lodge entrance for now.',
        body: ['A lorry has had a disagreement with the gatepost. The lodge entrance is five minutes along the wall.'],
      },
    },
    steps: ['approved', 'published', 'archived'],
  },
  {
    ...GUIDE,
    path: 'plan-your-visit',
    locales: {
      en: {
        title: 'Plan your visit',
        summary: 'Opening hours, tickets and how to find us.',
        body: [
          'The garden is open every day. Allow two hours, or three if you stop at the café.',
          '| Days | Opens | Closes |\n| --- | --- | --- |\n| Monday to Friday | 10 am | 5 pm |\n| Weekends | 9 am | 6 pm |',
          '## Getting here',
          'The number 14 bus stops at the lodge. There are racks for twenty bicycles inside the gate.',
        ],
      },
      fr: {
        title: 'Préparer votre visite',
        summary: 'Horaires, billets et accès.',
        body: [
          'Le jardin est ouvert tous les jours, de 10 h à 17 h en semaine et de 9 h à 18 h le week-end.',
          'Le bus 14 s’arrête devant le pavillon.',
        ],
      },
    },
    steps: ['approved', 'published', { edit: { 'twenty bicycles': 'fifty bicycles, and a pump,' } }],
  },
  {
    ...GUIDE,
    path: 'step-free-routes',
    locales: {
      en: {
        title: 'Step-free routes',
        summary: 'Two loops on firm, level paths, with a bench every hundred metres.',
        body: [
          'The **short loop** takes in the walled garden and the café, and is about twenty minutes at a stroll. The **long loop** adds the lake and the orchard.',
          'Wheelchairs are free to borrow at the lodge.',
        ],
      },
    },
    steps: ['approved', 'published'],
  },
  {
    ...NOTICE,
    path: 'lodge-hours',
    locales: {
      en: {
        title: 'Longer hours at the lodge',
        summary: 'It now stays open until the garden closes.',
        body: ['To give everyone time with the seed library, the lodge no longer shuts for lunch.'],
      },
    },
    steps: ['approved', { inDays: 1, at: '09:00' }],
  },
  {
    ...NOTICE,
    path: 'boardwalk-repairs',
    locales: {
      en: {
        title: 'Boardwalk repairs next week',
        summary: 'The marsh path will be closed for three days.',
        body: ['We are replacing forty planks. The bird hide stays open, and can be reached from the orchard.'],
      },
    },
    steps: ['approved', { inDays: 4, at: '08:00' }, { takedownInDays: 11, at: '18:00' }],
  },
  {
    ...NOTICE,
    path: 'cafe-closed',
    locales: {
      en: {
        title: 'The café is closed for a refit',
        summary: 'Until it reopens, there is a coffee cart by the lodge.',
        body: ['We are fitting a new kitchen, and building a terrace. Picnics are welcome anywhere on the grass.'],
      },
    },
    steps: ['approved', 'published'],
  },
  {
    collection: 'posts',
    byline: 'The news desk',
    path: 'the-cafe-is-back',
    locales: {
      en: {
        title: 'The café is back, with a terrace',
        summary: 'Forty more seats, all of them facing the lake.',
        body: [
          'The new kitchen is open, and the soup comes from the kitchen garden. A ramp joins the terrace to the path.',
        ],
      },
    },
    steps: ['approved'],
  },
  {
    ...READY_SET,
    collection: 'posts',
    byline: 'The news desk',
    path: 'the-glasshouse-is-open',
    picture: 'morning',
    locales: {
      en: {
        title: 'The glasshouse is open again',
        summary: 'After two years and four thousand panes, the palms have their roof back.',
        body: [
          'The scaffolding is down and the doors are open. Every iron rib has been stripped and painted, and the coal boiler has given way to a heat pump that draws on the lake.',
          'The tallest palm never left. It spent two winters in a heated tent, and grew half a metre.',
        ],
      },
      fr: {
        title: 'La grande serre rouvre ses portes',
        summary: 'Après deux ans et quatre mille carreaux, les palmiers ont retrouvé leur toit.',
        body: [
          'Les échafaudages sont partis. Chaque nervure de fer a été décapée et repeinte, et une pompe à chaleur remplace la chaudière à charbon.',
        ],
      },
    },
  },
  {
    ...GUIDE,
    ...READY_SET,
    path: 'glasshouse/rooms',
    locales: {
      en: {
        title: 'The glasshouse, room by room',
        summary: 'From desert to cloud forest in eighty paces.',
        body: [
          '1. **The dry room** has agaves, and pebbles that turn out to be plants.\n2. **The palm hall** has a spiral stair to the canopy.\n3. **The cloud room** is misted every ten minutes. Mind your glasses.',
        ],
      },
    },
  },
  {
    ...GUIDE,
    ...READY_SET,
    path: 'glasshouse/tickets',
    locales: {
      en: {
        title: 'Glasshouse tickets and tours',
        summary: 'Entry is included, but you will need to book a time.',
        body: [
          'The glasshouse holds eighty people, so entry is by the half hour. Book a time at the lodge when you arrive.',
          'A gardener leads a free tour each day at 11 am.',
        ],
      },
    },
  },
]
