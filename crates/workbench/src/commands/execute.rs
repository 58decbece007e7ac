//! Carries out a command, by handing it to the part that it is for.

use super::Command::{self, *};
use super::load::{self, Source};
use super::{
    Outcome, Refusal, example, paint, pointer, random, reshape, selection, start, world, writing,
};
use crate::compare::pen;
use crate::prelude::*;
use crate::scripting::{Script, is_script};
use crate::{Brought, MAX_COPIED_ANSWERS, Screen, Speed, Tool, lenia};

impl Workbench {
    /// Carries out a command, or says why not. Call [`poll`](Self::poll) afterwards.
    pub fn execute(&mut self, command: Command) -> Result<Outcome, Refusal> {
        if !command.works_in(self.screen) {
            return Err(Refusal::WrongScreen);
        }
        self.check(&command).inspect_err(|refusal| {
            if *refusal == Refusal::ScriptRunning {
                self.notices.post(Notice::script_is_running());
            }
        })?;
        let posted = self.notices.posted_count();
        let outcome = self.dispatch(command);
        self.board.check_writing();
        self.tell_script_of_view();
        if outcome == Outcome::Done
            && self.notices.posted_count() > posted
            && let Some(notice) = self.notices.current().filter(Notice::is_refusal)
        {
            return Err(Refusal::Failed(notice.words));
        }
        Ok(outcome)
    }

    fn dispatch(&mut self, command: Command) -> Outcome {
        if self.dispatch_in_challenge(&command) || self.dispatch_during_script(&command) {
            return Outcome::Done;
        }
        let arrows_turn_pages = self.arrows_turn_pages();
        let is_in_compare = self.screen == Screen::Compare;
        let is_in_check = self.screen == Screen::Check;
        let is_solving = self.is_solving();
        let pace = self.pace();
        // `check` has refused any command that needs a selection and has none.
        let selected = self.board.editor.selection.unwrap_or(Rect::centred(1, 1));
        let Self { board, settings, tabs, saves, library, clipboard, .. } = self;
        let Self { compare, discover, checker, presenter, lesson_maker, .. } = self;
        match command {
            Show(Screen::Learn) if is_solving => self.show(Screen::LessonMaker),
            Show(screen) => self.show(screen),
            ShowInLearn(section) => self.show_in_learn(section),
            Cancel => {
                if !self.escape() && !self.leave_side_screen() {
                    return Outcome::NothingToCancel;
                }
            }
            CancelActivity => self.cancel_activity(),
            AcceptOffer => self.accept_offer(),
            DismissNotice => _ = self.notices.dismiss(),
            Quit => self.begin_quitting(),
            CancelQuit => self.quitting = Quitting::No,
            QuitAnyway => self.quit_anyway(),
            SaveAndQuit(path) => self.save_and_quit(path),

            Open(path) if is_script(&path) => self.scripting.to_confirm = Some(absolute(path)),
            Open(path) => self.to_open = Some(path),
            OpenListed(source) => load::open_listed(board, source),
            StampListed(source) => load::stamp_listed(board, source),
            OpenChosen(chosen, purpose) => load::open_chosen(board, chosen, purpose),
            Save if saves.save(board) => {}
            Save => return Outcome::NeedsPath,
            SaveAs(path) => saves.save_as(path, board),
            ExportPicture(path, request) => saves.export_picture(path, *request),
            ExportTable(path) => saves.export_table(path, board.timeline(), pace),
            Describe { name, author, comments } => {
                board.begin_step();
                board.history.describe(Document { name, author, comments, ..Document::default() });
            }
            NewTab => tabs.add(board, settings),
            CloseTab => tabs.close(board),
            ReopenTab => tabs.reopen(board),
            ShowTab(place) => tabs.show(place, board),
            ShowNextTab(places) => tabs.show_next(places, board),

            PlaceOrStart if board.editor.ghost.is_some() => selection::place_ghost(board, false),
            StartOrStop | PlaceOrStart => self.start_or_stop(),
            Stop => _ = self.stop(),
            Step => self.playback().step(pace.step),
            Back => self.playback().back(pace.step),
            GoTo(generation) => self.playback().go_to(generation),
            GoToFirst => self.playback().seek(0),
            GoToLast => {
                let (_, last) = self.span();
                self.playback().seek(last);
            }
            GoToForecast => {
                if let Some(generation) = board.forecast_generation() {
                    self.playback().go_to(generation);
                }
            }
            Reset if is_in_compare => compare.reset(board, settings),
            Reset => start::reset(board),
            StartFromHere => start::start_from_here(board),
            SetGenerations(generations) => self.set_generations(generations),
            SetStep(step) => self.set_step(step),
            SetSpeed(speed) => self.set_speed(speed),
            ChangeSpeed(stops) => {
                let stop = pace.speed.stop().saturating_add_signed(stops);
                self.set_speed(Speed::at_stop(stop));
            }
            ToggleKeepRunning => self.toggle_keep_running(),

            NewBoard => world::new_board(board),
            Clear => world::clear(board),
            RandomBoard => random::random_board(board, settings),
            ShowExample => example::show(board),
            ChooseGame(game) => world::choose_game(board, &game),
            SetRule(rule) => world::set_rule(board, &rule),
            SetWorld { rule, topology, centres_cells } => {
                world::choose(board, &rule, topology, centres_cells);
            }
            ToggleWrap => world::set_wrap(board, !board.world().topology().wraps()),
            ToggleHistory => world::toggle_history(board),
            Tune { dial, stop, is_dragging } => lenia::tune(board, dial, stop, is_dragging),

            Press { board: lane, pixel, button, .. } if is_in_compare => {
                pen::press(compare, board, lane, pixel, button);
            }
            Press { pixel, button, shift, .. } => {
                pointer::press(board, pixel, button, shift, settings.mirror);
            }
            PointAt(pixel) if is_in_compare => pen::drag_to(compare, board, pixel),
            PointAt(pixel) => pointer::point_at(board, pixel, settings.mirror),
            Release if is_in_compare => compare.drag = None,
            Release => pointer::release(board),
            PointAway if is_in_check => checker.shown.pointer = None,
            PointAway => board.editor.hover = None,
            // Only Play's board has a cursor or a ghost for the arrows to move.
            Arrow { direction, far, .. } if is_in_compare || is_in_check => {
                self.view().0.nudge(direction, far);
            }
            Arrow { direction, shift: false, far: false } if arrows_turn_pages => {
                self.turn_page((direction.x + direction.y).signum() as isize);
            }
            Arrow { direction, shift, far } => pointer::arrow(board, direction, shift, far),
            ShowCursor => pointer::show_cursor(board, true),
            ToggleCursor => pointer::show_cursor(board, board.editor.cursor.is_none()),
            ToggleCell => pointer::toggle_at_cursor(board, settings.mirror),
            GoToCell(cell) => {
                board.view.centre_on(cell);
                board.editor.cursor = Some(cell);
            }
            ChooseTool(Tool::Text) => writing::begin(board),
            ChooseTool(tool) => board.editor.take_up(tool),
            ChooseState(state) => paint::choose_state(board, state),
            ChooseBrush(brush) => board.editor.choose_brush(brush),
            ChooseNextState(places) => paint::step_through_states(board, places),
            SetMirror(mirror) => {
                settings.mirror = mirror;
                board.notices.tell(mirror.message());
            }
            Write(text) => writing::set_text(board, text),
            FinishWriting => writing::finish(board),

            Undo => self.undo(),
            Redo => self.redo(),
            Cut if board.editor.selection.is_none() => board.notices.post(Notice::select_first()),
            Cut => clipboard.cut(board, selected),
            Copy if is_in_check => checker.copy_start(clipboard),
            Copy => clipboard.copy(board),
            CopyForForum => clipboard.copy_for_forum(board),
            CopyPicture(request) => clipboard.copy_picture(*request, board),
            Paste(text) if is_in_check => checker.paste(text, board),
            Paste(text) => load::paste(board, clipboard.copied(), text),
            SetPasteMode(mode) => {
                board.editor.paste_mode = mode;
                board.notices.tell(mode.message());
            }
            SelectAll => selection::select_all(board),
            Deselect => board.editor.selection = None,
            ShrinkSelection => {
                board.editor.selection =
                    board.world().cells_in(selected).bounds().or(Some(selected))
            }
            Delete => selection::refill(board, selected, &Pattern::default()),
            ClearOutside => selection::clear_outside(board, selected),
            Invert => selection::invert(board, selected),
            FillAtRandom(percent) => {
                settings.density_percent = percent.clamp(1, 100);
                random::fill(board, settings);
            }
            Turn(symmetry) => reshape::change(board, |it, world| it.turn(symmetry, world.rule())),
            Rotate(degrees) => reshape::change(board, |it, _| it.rotate(degrees)),
            Advance(direction) => reshape::advance(board, direction, pace.step),
            AdvanceRest(direction) => reshape::advance_rest(board, selected, direction, pace.step),
            Sweep => board.sweep(),
            FilterSweep(filter) => board.sweeper.set_filter(filter, &board.analyst),
            SetSweepReach(reach) => board.set_sweep_reach(reach),
            ToggleSweepEdges => {
                board.sweeper.counts_edges ^= true;
                board.sweep();
            }
            ChooseOutcome(place) => board.choose_outcome(place),
            CloseSweep => _ = board.sweeper.close(&mut board.editor),
            Identify => {
                board.playback.stop();
                self.identifier.start(board);
            }
            Highlight(tally) => board.insight.highlight(tally),

            Zoom(stops, about) => self.view().0.zoom(stops, about),
            ZoomTo(cell_size) => self.view().0.zoom_to(cell_size.max(1).into()),
            CentreOn(cell) => self.view().0.centre_on(cell),
            Pan(pixels) => self.view().0.pan(pixels),
            Fit => {
                let (view, world) = self.view();
                view.fit(world);
            }
            ZoomToPattern => {
                let (view, world) = self.view();
                view.zoom_to_pattern(world);
            }
            Resize { screen: Screen::Compare, size, scale } => compare.view.resize(size, scale),
            Resize { screen: Screen::Check, size, scale } => checker.shown.resize(size, scale),
            Resize { size, scale, .. } => board.view.resize(size, scale),
            SetScale(scale) => {
                for view in [&mut board.view, &mut compare.view, &mut checker.shown.view] {
                    view.resize(view.viewport().size, scale);
                }
            }
            SetWindowSize(size) => settings.window_size = Some(size),
            ToggleFollow => {
                settings.follow ^= true;
                if settings.follow {
                    board.view.follow(board.history.world());
                }
            }
            ToggleExplain => self.toggle_explain(),
            ToggleGridLines => settings.grid_lines ^= true,
            ToggleColourByAge => settings.colour_by_age ^= true,
            ToggleHideForecast => {
                settings.hide_forecast ^= true;
                self.revealed_board = None;
            }
            RevealForecast => self.revealed_board = Some(board.history.id()),
            SetPalette(palette) => settings.palette = palette,
            SetTheme(theme) => settings.theme = theme,
            SetLanguage(code) => settings.language = code,

            ToggleGollyKeys => self.toggle_golly_keys(),
            SetKeys { name, keys } => settings.keys.set(name, keys),

            RunScript(Script::File(path)) => self.run_script(Script::File(absolute(path))),
            RunScript(example) => self.run_script(example),
            StopScript => _ = self.stop_script(),
            AnswerScript(answer) => self.scripting.answer(answer),
            TellScript(event) => self.scripting.tell(event),
            ClickForScript { pixel, button, modifiers } => {
                self.click_for_script(pixel, button, &modifiers);
            }
            ToggleScriptOutput => self.scripting.is_report_shown ^= true,
            CopyScriptOutput => {
                clipboard.set_text(&self.scripting.report.text());
                board.notices.tell(message!("Copied the script's output."));
            }
            ListScripts => self.scripting.folder.list(&self.jobs),
            ShowScriptFolder => self.show_script_folder(),

            SaveFavourite { keep, name, notes } => {
                let document = keep.document(board, name, notes);
                let framing = board.view.framing_of(document.world.pattern());
                library.add_favourite(document, framing, saves);
            }
            DescribeFavourite { entry, name, notes } => {
                library.describe_favourite(&entry, name, notes, saves);
            }
            DeleteFavourite(entry) => library.delete_favourite(&entry, saves),
            ShowShelf(shelf) => library.shelf = shelf,
            AddFolder(path) => library.browse(path, settings),
            ForgetFolder => library.forget_folder(settings),

            SetLaneRule(lane, rule) => compare.set_rule(lane, &rule, board, settings),
            SetLaneWrap(lane, wrap) => compare.set_wrap(lane, wrap, board, settings),
            SetPaired(is_paired) => compare.set_paired(is_paired, board, settings),
            MarkDifferences(marks) => compare.marks_differences = marks,
            TakeLaneToPlay(lane) => {
                self.show(Screen::Play);
                self.compare.take_to_play(lane, &mut self.board, &self.settings);
            }

            ChooseSearch(search) => discover.choose_search(search),
            SetSearchRule(rule) => discover.choose_game(&rule, board),
            ReverseDrawing(is_of_drawing) => discover.reversal.choose_subject(is_of_drawing),
            SetWord(word) => discover.reversal.set_word(&word),
            PauseReplayAt(frame) => discover.replay_mut().pause_at(frame),
            PlayOrPauseReplay => discover.replay_mut().play_or_pause(),
            OpenFound => {
                if let Some((document, pace)) = discover.take_found() {
                    let source = Source::Found(Box::new(document));
                    load::open_bringing(board, source, Brought { pace, ..Brought::default() });
                }
            }
            SaveFound => {
                if let Some((document, _)) = discover.take_found() {
                    library.add_favourite(document, None, saves);
                }
            }
            SetOrder(form) => discover.ordering.set_form(form),
            SetSoupSymmetry(symmetry) => {
                settings.hunt_symmetry = symmetry;
                discover.hunt.choose(&discover.hunt.rule(), symmetry);
            }
            Survey => self.survey(),
            CloseSurvey => discover.hunt.show_stored(),
            ForgetFinds => discover.hunt.forget(),

            ShowCheckPage(page) => checker.show_page(page, board),
            OpenAnswers(paths) => {
                self.show(Screen::Check);
                self.checker.open(paths, &self.board);
            }
            Correct(correction) => checker.correct(correction, board),
            SetNotation(notation) => checker.notation = notation,
            SetCopiedAnswers(count) => checker.copied_answers = count.min(MAX_COPIED_ANSWERS),
            ShowStudent(row) => checker.show_student(row),
            TurnPage(lines) if is_in_check => checker.turn_to_student(lines),
            MarkAgain => checker.mark_again(board),
            ExportClass(path, export) => {
                if let Some(class) = checker.gradebook.marked_class() {
                    saves.export_class(path, class.clone(), export);
                }
            }
            PointAtAnswer { pixel, is_dragging } => checker.shown.point_at(pixel, is_dragging),

            PlayChallenge(page) => self.play_challenge(page),
            // `dispatch_in_challenge` has taken these.
            Proceed | ShowHint | RecallAnswer | TakeAnswerToPlay => {}
            ForgetProgress => self.forget_progress(),

            Present(lesson) => self.present(lesson),
            TurnPage(pages) => self.turn_page(pages),
            StopPresenting => self.stop_presenting(),
            EditLesson(lesson) => {
                let shelved = self.lesson_shelf.own_file_of(&lesson);
                lesson_maker.start_from(lesson, shelved);
                self.show(Screen::LessonMaker);
            }
            EditPresentedLesson => {
                if let Some(lesson) = presenter.lesson().map(|(lesson, _)| lesson.clone()) {
                    self.stop_presenting();
                    self.dispatch(EditLesson(lesson));
                }
            }
            SetLessonTitle(title) => lesson_maker.set_title(&title),
            AddPage { source, heading } => lesson_maker.add_listed(source, heading, settings),
            AddBoardAsPage { keep, heading } => {
                lesson_maker.add_board(board, keep, heading, settings);
                self.show(Screen::LessonMaker);
            }
            SetPagePace(page, pace) => lesson_maker.set_pace(page, pace),
            SetPageGoal(page, goal) => lesson_maker.set_goal(page, goal),
            SetPageHint(page, hint) => lesson_maker.set_hint(page, hint),
            LimitPageCells(page, limit) => lesson_maker.limit_cells(page, limit),
            HidePageCells(page, hides) => lesson_maker.hide_cells(page, hides),
            SolvePageInPlay(page) => self.solve_in_play(page),
            TakePageAnswer(page) => lesson_maker.take_answer(page, &start::drawing(board)),
            SetPageWords { page, heading, caption } => {
                lesson_maker.set_words(page, &heading, &caption);
            }
            MovePageDown(page) => lesson_maker.move_down(page),
            RemovePage(page) => lesson_maker.remove(page),
            SaveLesson(path) => lesson_maker.save(path, saves, settings),
            HandOutLesson(path, lesson) => {
                settings.remember_file(&path);
                saves.save_lesson(path, lesson.clone(), move |path| lesson.save(path));
            }
            ExportWorksheet(path, worksheet) => saves.export_worksheet(path, worksheet),
            UnshelveLesson(shelved) => {
                // The next change to its draft would put it back.
                if shelved.is_own && shelved.lesson.as_ref() == Ok(lesson_maker.draft()) {
                    lesson_maker.start_from(Default::default(), None);
                }
                self.lesson_shelf.remove(&shelved, saves);
            }
            OpenCreature(creature) => crate::collection::open(&creature, board),
        }
        Outcome::Done
    }
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
