import { test } from './fixtures';
import { mainJourney } from './journeys/main-journey';

test('from a broken configuration to a proxy that arrived', { tag: '@compat' }, ({ page, sandbox, dashboard }) => mainJourney({ page, sandbox, dashboard }));
