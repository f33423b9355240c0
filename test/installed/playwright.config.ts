import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig(base, { testDir: '.', timeout: 240_000 });
