fn main() {
    fanout_web::start_entry_embed();
}
