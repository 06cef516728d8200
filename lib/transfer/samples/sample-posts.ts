import type { Sample } from './sample'

const NEWS = { collection: 'posts', byline: 'The news desk' } as const
const GARDEN = { collection: 'posts', byline: 'The garden team' } as const

export const SAMPLE_POSTS: Sample[] = [
  {
    ...GARDEN,
    path: 'a-year-without-peat',
    picture: 'morning',
    locales: {
      en: {
        title: 'A year without peat',
        summary: 'We changed every pot in the nursery to a mix of our own. Most plants never noticed.',
        body: [
          'Twelve months ago we used our last bag of peat. Since then, every seedling in the nursery has started life in bark, wool and leaf mould swept from our own paths.',
          '## What changed',
          'The new mix looks dry on top while it is still wet below, and we drowned two trays of primulas before we learned to lift a pot rather than look at it.',
          '- Ferns and grasses grew as well as ever.\n- Tomatoes wanted feeding two weeks sooner.\n- The sundews sulked, until we gave them pine needles and rainwater.',
          '> Water by weight, not by eye.',
          'That line is now chalked over the potting bench. The recipe is pinned beside it, and you are welcome to copy it down.',
        ],
      },
      fr: {
        title: 'Un an sans tourbe',
        summary: 'Toute la pépinière est passée à notre propre mélange. La plupart des plantes n’y ont vu que du feu.',
        body: [
          'Il y a douze mois, nous avons vidé notre dernier sac de tourbe. Depuis, chaque semis démarre dans un mélange d’écorce, de laine et de feuilles ramassées dans nos allées.',
          '## Ce qui a changé',
          'Le mélange paraît sec en surface alors qu’il reste humide au fond. Nous avons noyé deux plateaux de primevères avant d’apprendre à soupeser les pots.',
          '> On arrose au poids, pas à l’œil.',
        ],
      },
    },
    steps: ['approved', { inDays: -3, at: '09:00' }],
  },
  {
    ...NEWS,
    path: 'otters-on-the-lower-lake',
    picture: 'noon',
    locales: {
      en: {
        title: 'Otters are back on the lower lake',
        summary: 'A camera by the sluice has filmed a mother and two cubs, the first here in thirty years.',
        body: [
          'The first sign was a half-eaten perch on the boathouse steps. The second was forty seconds of film, taken just before dawn, of three otters sliding down the bank by the sluice.',
          'They have come because the water is cleaner. The reed bed that volunteers planted at the inlet now filters everything that runs off the road, and the fish have followed.',
          '## How to see them',
          'Come early, stand on the east bank, and watch for a line of bubbles. Please keep dogs on a lead around the lake.',
        ],
      },
    },
    steps: ['approved', { inDays: -8, at: '09:00' }],
  },
  {
    ...NEWS,
    path: 'lantern-walks',
    picture: 'dusk',
    locales: {
      en: {
        title: 'Lantern walks return',
        summary: 'A mile of the garden, lit by hand, on six evenings.',
        body: [
          'The gates will reopen after dark for six evenings of lantern walks. The route starts at the lodge, follows the lime avenue and ends with hot apple juice in the orchard.',
          'Walks leave every Friday at 7 pm. Tickets cost £8, and children under five come free.',
          'The paths are level but unlit between lanterns, so bring sturdy shoes.',
        ],
      },
    },
    steps: [
      'approved',
      { inDays: 2, at: '16:30' },
      { edit: { 'Friday at 7 pm': 'Saturday at 6 pm', '£8': '£12', 'sturdy shoes': 'sturdy shoes and a torch' } },
    ],
  },
  {
    ...GARDEN,
    path: 'seed-library',
    locales: {
      en: {
        title: 'The seed library opens its drawers',
        summary: 'Borrow a packet, grow it, and bring back the seed.',
        body: [
          'The old card catalogue in the lodge has a new job. Its sixty drawers now hold beans, poppies, lettuces and sweet peas, all saved from the kitchen garden.',
          'Take up to five packets. If they do well, let a few plants run to seed and return a handful. If the slugs get them, there is no fine.',
        ],
      },
      fr: {
        title: 'La grainothèque ouvre ses tiroirs',
        summary: 'Empruntez un sachet, semez-le et rapportez des graines.',
        body: [
          'Le vieux fichier du pavillon a trouvé un nouvel emploi. Ses soixante tiroirs abritent haricots, pavots, laitues et pois de senteur, tous récoltés au potager.',
          'Prenez jusqu’à cinq sachets. Si les limaces gagnent, il n’y a pas d’amende.',
        ],
      },
    },
    steps: ['approved', { inDays: 1, at: '09:00' }],
  },
  {
    ...NEWS,
    path: 'volunteer-mornings',
    locales: {
      en: {
        title: 'Volunteer mornings, no experience needed',
        summary: 'Three hours, good company, and all the tools provided.',
        body: [
          'Every week a dozen people meet at the tool shed to do whatever the garden needs most. It may be pruning, potting on or pulling duckweed out of the rill.',
          'We supply gloves, tea and someone who knows which ones are the weeds. Write to volunteers@example.com to join in.',
        ],
      },
    },
    steps: ['approved', { inDays: 6, at: '12:00' }],
  },
  {
    ...GARDEN,
    path: 'the-old-mulberry',
    locales: {
      en: {
        title: 'Why we are letting the old mulberry lean',
        summary: 'It looks as though it is falling over. It has been doing so for ninety years.',
        body: [
          'Visitors often stop to tell us that the mulberry is about to come down. In a sense they are right: old mulberries lie down slowly, root where they touch the soil, and carry on from there.',
          'We have taken away two of its props and fenced off the grass beneath. In ten years there should be a ring of young trees, each of them still the old one.',
        ],
      },
    },
    steps: ['in_review'],
  },
  {
    ...NEWS,
    path: 'counting-moths',
    locales: {
      en: {
        title: 'Notes from the moth count',
        summary: 'One lamp, one bedsheet and 114 species.',
        body: [
          'We hung a sheet in the meadow at dusk and sat beside it until three. By midnight there was hardly room to land.',
          'The best of the night was an elephant hawk-moth, pink and olive, which stayed on the flask until we packed up.',
        ],
      },
    },
    steps: [],
  },
]
