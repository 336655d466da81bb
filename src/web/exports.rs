//! The functions that WebAssembly exports. The page asks for room, writes a call and its bytes there, has the call
//! answered, and reads the answer and its bytes from the same two buffers.

#![allow(
    unsafe_code,
    reason = "a function can be exported or imported in no other way"
)]

use std::cell::RefCell;

use super::Responder;
use crate::base::Progress;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Tells the page that `done` of a task's `parts` are done.
    safe fn report_progress(done: usize, parts: usize);
}

thread_local! {
    /// The JSON, and the bytes that go with it.
    static BUFFERS: RefCell<[Vec<u8>; 2]> = RefCell::default();
    static RESPONDER: RefCell<Responder> =
        RefCell::new(Responder {
        progress: Progress::reported(Some(|_, done, parts| report_progress(done, parts))),
        ..Responder::default()
    });
}

#[unsafe(no_mangle)]
extern "C" fn resize_buffer(buffer: usize, length: usize) {
    BUFFERS.with_borrow_mut(|buffers| buffers[buffer] = vec![0; length]);
}

#[unsafe(no_mangle)]
extern "C" fn buffer_address(buffer: usize) -> *mut u8 {
    BUFFERS.with_borrow_mut(|buffers| buffers[buffer].as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length(buffer: usize) -> usize {
    BUFFERS.with_borrow(|buffers| buffers[buffer].len())
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    let [call, bytes] = BUFFERS.take();
    let (answer, bytes) = RESPONDER.with_borrow_mut(|responder| responder.answer(&call, bytes));
    BUFFERS.set([answer.to_string().into_bytes(), bytes]);
}
