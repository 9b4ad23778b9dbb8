import { render } from 'preact';
import { App } from './app.tsx';
import { Link } from './link.ts';
import './styles/base.css';
import './styles/layout.css';
import './styles/screen.css';
import './styles/panels.css';

const root = document.getElementById('app');
if (root) render(<App link={new Link()} />, root);
